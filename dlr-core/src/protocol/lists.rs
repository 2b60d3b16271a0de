//! Changing the length of a list that another language, or the host, owns.

use super::{CallShape, Message};
use crate::library::Storage;
use crate::{Context, FaultKind, Gc, LanguageId, List, Result, Shape, Value};

impl Context {
    /// Whether the owner of `list`, whose storage is [`Storage::List`], lets it change.
    pub fn can_change_list(&mut self, list: Value) -> Result<bool> {
        Ok(!list.shape().is_frozen(self) && self.accepts(Message::SetIndex, &[list, Value::int(0), Value::NIL])?)
    }

    /// Replaces the elements of `list` from `start` on. The caller has checked that it can change.
    pub fn replace_tail(&mut self, list: Value, start: usize, elements: Gc<List>) -> Result<()> {
        let Some(own) = list.downcast::<List>(self) else {
            let message = Message::InvokeMember(Storage::REPLACE_TAIL.into(), CallShape::positional(2));
            let answer = self.ask(LanguageId::CORE, message, &[list, self.integer(start), elements.into()])?;
            return answer.map(drop).ok_or_else(|| FaultKind::Type.error("the list cannot change its length"));
        };
        self.reserve(size_of_val(elements.items(self)))?;
        let adopted = List::new(self, Shape::LIST, elements.items(self));
        for index in 0..adopted.len(self) {
            adopted.items_mut(self)[index] = self.adopt(list.owner(self), adopted.items(self)[index])?;
        }
        own.truncate(self, start.min(own.len(self)));
        own.append(self, adopted);
        Ok(())
    }
}
