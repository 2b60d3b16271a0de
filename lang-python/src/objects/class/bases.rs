//! The bases of classes, and the order in which they are searched.

use dlr_core::Weak;

use super::TYPE;
use crate::objects::OBJECT;
use crate::prelude::*;

pub(super) fn checked(cx: &Context, given: Gc<List>) -> Result<Vec<Gc<Type>>> {
    let mut bases = Vec::new();
    for &base in given.items(cx) {
        if super::is_foreign(cx, base) {
            return Err(type_error("a Python class cannot derive from a class of another language"));
        }
        let base = base.downcast::<Type>(cx).ok_or_else(|| type_error("bases must be types"))?;
        let Type { name, definition, .. } = base.get(cx);
        if definition.is_some_and(|definition| definition.is_final) {
            return Err(type_error(format!("type '{name}' is not an acceptable base type")));
        }
        cx.check_stop()?;
        if bases.contains(&base) {
            return Err(type_error(format!("duplicate base class {name}")));
        }
        bases.push(base);
    }
    Ok(if bases.is_empty() { vec![OBJECT.class(cx)] } else { bases })
}

/// The nearest of `class` and its ancestors that adds to what instances hold.
fn solid(cx: &Context, class: Gc<Type>) -> Gc<Type> {
    let has_slots = |class: &Gc<Type>| !class.get(cx).slots.is_empty();
    class.mro(cx).into_iter().find(has_slots).unwrap_or_else(|| class.get(cx).layout.class(cx))
}

/// The base whose instances hold all that the others' do.
pub(super) fn best(cx: &Context, bases: &[Gc<Type>]) -> Result<Gc<Type>> {
    bases[1..].iter().try_fold(bases[0], |best, &base| match (solid(cx, best), solid(cx, base)) {
        (known, other) if known.is_subclass(cx, other) => Ok(best),
        (known, other) if other.is_subclass(cx, known) => Ok(base),
        _ => Err(type_error("multiple bases have instance lay-out conflict")),
    })
}

/// Whether an instance of one class could be an instance of the other.
pub(crate) fn have_same_layout(cx: &Context, first: Gc<Type>, second: Gc<Type>) -> bool {
    let describe = |class: Gc<Type>| {
        let slots: std::collections::BTreeSet<_> =
            class.mro(cx).into_iter().flat_map(|class| &class.get(cx).slots).collect();
        (class.get(cx).layout.class(cx), class.get(cx).has_dict, slots)
    };
    describe(first) == describe(second)
}

/// The C3 linearisation of `bases`.
pub(super) fn linearize(cx: &Context, bases: &[Gc<Type>]) -> Result<Vec<Gc<Type>>> {
    if let [only] = bases {
        return Ok(only.mro(cx));
    }
    let orders: Vec<_> = bases.iter().map(|base| base.mro(cx)).chain([bases.to_vec()]).collect();
    let mut rests: Vec<&[Gc<Type>]> = orders.iter().map(Vec::as_slice).collect();
    let mut merged = Vec::new();
    loop {
        rests.retain(|rest| !rest.is_empty());
        let heads = || rests.iter().map(|rest| rest[0]);
        let found = heads().find(|head| cx.check_stop().is_err() || rests.iter().all(|rest| !rest[1..].contains(head)));
        cx.check_stop()?;
        let Some(next) = found else {
            let stuck: dlr_core::FastIndexSet<&str> = heads().map(|head| head.get(cx).name.as_str()).collect();
            let names = stuck.into_iter().collect::<Vec<_>>().join(", ");
            let conflict =
                || type_error(format!("Cannot create a consistent method resolution order (MRO) for bases {names}"));
            return if rests.is_empty() { Ok(merged) } else { Err(conflict()) };
        };
        merged.push(next);
        rests.iter_mut().for_each(|rest| *rest = rest.strip_prefix(&[next]).unwrap_or(rest));
    }
}

/// Gives `class` the order that its metaclass's `mro` returns, if that is not `type`'s. The class itself stays first.
pub(super) fn apply_custom_order(cx: &mut Context, class: Gc<Type>) -> Result<()> {
    if class_of(cx, class.into()).find(cx, "mro") == TYPE.class(cx).find(cx, "mro") {
        return Ok(());
    }
    let order = ops::call_special(cx, "mro", &[class.into()])?.unwrap_or_default();
    let order = ops::collect(cx, order)?;
    let check = |&entry: &Value| match entry.downcast::<Type>(cx).map(|entry| (entry, entry.get(cx).layout)) {
        None => Err(type_error(format!("mro() returned a non-class ('{}')", type_name(cx, entry)))),
        Some((entry, layout)) if layout.is(&OBJECT) || layout.is(class.get(cx).layout) => Ok(entry),
        Some((entry, _)) => {
            Err(type_error(format!("mro() returned base with unsuitable layout ('{}')", entry.get(cx).name)))
        }
    };
    let mut ancestors = order.items(cx).iter().map(check).collect::<Result<Vec<_>>>()?;
    if ancestors.is_empty() {
        return Err(type_error("type MRO must not be empty"));
    }
    // The binders rely on finding the methods of `object`.
    ancestors.extend(Some(OBJECT.class(cx)).filter(|object| !ancestors.contains(object)));
    ancestors.retain(|&ancestor| ancestor != class);
    class.get_mut(cx).ancestors = ancestors;
    class.get_mut(cx).hierarchy.renew();
    Ok(())
}

pub(super) fn register(cx: &mut Context, class: Gc<Type>) {
    for base in class.get(cx).bases.clone() {
        let subclasses = &mut base.get_mut(cx).subclasses;
        dlr_core::library::prune_list(subclasses, |subclass| subclass.get().is_some());
        subclasses.push(Weak::new(class.into()));
    }
}

/// The classes that scripts have derived directly from `class`.
pub fn subclasses(cx: &Context, class: Gc<Type>) -> Vec<Gc<Type>> {
    class.get(cx).subclasses.iter().filter_map(|subclass| subclass.get()?.downcast(cx)).collect()
}

pub(super) fn replace(cx: &mut Context, class: Gc<Type>, given: Gc<List>) -> Result<()> {
    let bases = checked(cx, given)?;
    if bases.iter().any(|base| base.is_subclass(cx, class)) {
        return Err(type_error("a __bases__ item causes an inheritance cycle"));
    }
    let (new, old) = (best(cx, &bases)?, best(cx, &class.get(cx).bases)?);
    if !new.get(cx).layout.is(class.get(cx).layout) {
        return Err(type_error(format!(
            "__bases__ assignment: '{}' deallocator differs from '{}'",
            new.get(cx).name,
            old.get(cx).name
        )));
    }
    let previous = List::new(cx, Shape::LIST, &class.get(cx).bases.iter().map(|base| base.value()).collect::<Vec<_>>());
    rebase(cx, class, bases).or_else(|error| rebase(cx, class, checked(cx, previous)?).and(Err(error)))
}

fn rebase(cx: &mut Context, class: Gc<Type>, bases: Vec<Gc<Type>>) -> Result<()> {
    for old in std::mem::replace(&mut class.get_mut(cx).bases, bases) {
        old.get_mut(cx).subclasses.retain(|subclass| subclass.get() != Some(class.into()));
    }
    register(cx, class);
    let pending = List::new(cx, Shape::LIST, &[class.into()]);
    while let Some(class) = pending.pop(cx).and_then(|class| class.downcast::<Type>(cx)) {
        cx.poll()?;
        class.get_mut(cx).ancestors = linearize(cx, &class.get(cx).bases)?;
        class.get_mut(cx).hierarchy.renew();
        apply_custom_order(cx, class)?;
        subclasses(cx, class).into_iter().for_each(|subclass| pending.push(cx, subclass.into()));
    }
    Ok(())
}

/// The most derived of `metaclass` and the classes of `bases`.
pub(crate) fn winning_metaclass(cx: &Context, metaclass: Gc<Type>, bases: Gc<List>) -> Result<Gc<Type>> {
    let own_bases = bases.items(cx).iter().filter(|&&base| !super::is_foreign(cx, base));
    own_bases.map(|&base| class_of(cx, base)).try_fold(metaclass, |winner, candidate| match () {
() if winner.is_subclass(cx, candidate) => Ok(winner),
() if candidate.is_subclass(cx, winner) => Ok(candidate),
() => Err(type_error("metaclass conflict: the metaclass of a derived class must be a (non-strict) subclass of the metaclasses of all its bases")),
})
}
