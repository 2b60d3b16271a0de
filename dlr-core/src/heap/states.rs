//! What each language and library keeps in a scope, found by its type.

use std::any::TypeId;

use crate::{Trace, Tracer};

trait State {
    fn trace_state(&self, tracer: &mut Tracer);
}

impl<T: Trace> State for T {
    fn trace_state(&self, tracer: &mut Tracer) {
        self.trace(tracer);
    }
}

/// Invariant: each box holds the type whose id is beside it. `Any` would check that again, with a virtual call.
#[derive(Default)]
pub(crate) struct States(Vec<(TypeId, Box<dyn State>)>);

impl States {
    #[inline]
    pub fn get<T: Trace>(&self) -> Option<&T> {
        let (_, state) = self.0.iter().find(|(id, _)| *id == TypeId::of::<T>())?;
        // SAFETY: see the invariant.
        Some(unsafe { &*std::ptr::from_ref::<dyn State>(&**state).cast() })
    }

    #[inline]
    pub fn get_mut<T: Trace>(&mut self) -> Option<&mut T> {
        let (_, state) = self.0.iter_mut().find(|(id, _)| *id == TypeId::of::<T>())?;
        // SAFETY: see the invariant.
        Some(unsafe { &mut *std::ptr::from_mut::<dyn State>(&mut **state).cast() })
    }

    pub fn set<T: Trace>(&mut self, state: T) {
        match self.get_mut() {
            Some(old) => *old = state,
            None => self.0.push((TypeId::of::<T>(), Box::new(state))),
        }
    }

    pub fn trace(&self, tracer: &mut Tracer) {
        self.0.iter().for_each(|(_, state)| (**state).trace_state(tracer));
    }
}
