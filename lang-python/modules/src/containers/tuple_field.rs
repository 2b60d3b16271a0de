//! The fields of a `namedtuple`.

use lang_python::objects::Tuple;
use lang_python::prelude::*;

pub static TUPLE_FIELD: TypeDef =
    TypeDef::new("_tuplegetter", storage::<TupleField>, &[methods::NATIVES]).module("collections").sealed();

#[derive(Trace)]
struct TupleField {
    index: usize,
    doc: Value,
}

#[natives]
mod methods {
    #[native]
    fn __new__(cx: &Context, _class: Value, index: usize, doc: Value) -> Value {
        TUPLE_FIELD.alloc(cx, TupleField { index, doc })
    }

    fn inline(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        let index = Gc::<TupleField>::from_value(cx, rule.require_same(&args[0]))?.get(cx).index;
        rule.require_shape(&args[1]);
        let index = Operand::constant(Value::int(index as i64));
        Ok(Tuple::of(cx, args[1].value).and_then(|_| dlr_core::rules::list_get(cx, rule, &args[1], &index)))
    }

    #[native(inline = inline)]
    fn __get__(cx: &Context, this: Gc<TupleField>, instance: Value, _class: Option<Value>) -> Result<Value> {
        let index = this.get(cx).index;
        match Tuple::of(cx, instance) {
            Some(tuple) => tuple.0.item(cx, index).ok_or_else(|| index_error("tuple index out of range")),
            None if instance.is_nil() => Ok(this.into()),
            None => Err(type_error(format!(
                "descriptor for index '{index}' for tuple subclasses doesn't apply to '{}' object",
                type_name(cx, instance)
            ))),
        }
    }

    #[native]
    fn __set__(cx: &Context, _this: Value, _instance: Value, _value: Value) -> Result<()> {
        Err(errors::ATTRIBUTE_ERROR.error(cx, "can't set attribute"))
    }

    #[native]
    fn __delete__(cx: &Context, _this: Value, _instance: Value) -> Result<()> {
        Err(errors::ATTRIBUTE_ERROR.error(cx, "can't delete attribute"))
    }

    #[native(getter)]
    fn __doc__(cx: &Context, this: Gc<TupleField>) -> Value {
        this.get(cx).doc
    }

    #[native(setter, name = "__doc__")]
    fn set_doc(cx: &mut Context, this: Gc<TupleField>, doc: Value) {
        this.get_mut(cx).doc = doc;
    }

    #[native]
    fn __reduce__(cx: &Context, this: Gc<TupleField>) -> Value {
        let TupleField { index, doc } = *this.get(cx);
        new_tuple(cx, &[TUPLE_FIELD.class(cx).into(), new_tuple(cx, &[Value::int(index as i64), doc])])
    }

    #[native]
    fn __repr__(cx: &mut Context, this: Gc<TupleField>) -> Result<Value> {
        let doc = ops::repr(cx, this.get(cx).doc)?;
        Ok(new_str(cx, &format!("_tuplegetter({}, {})", this.get(cx).index, doc.get(cx))))
    }
}
