//! Host objects whose members are decided at run time.

use std::collections::BTreeMap;

use dlr::{DynamicObject, ExpandoObject, Fault, Host, HostObject, ScriptValue};

use crate::support::{assert_says, in_each_language};

#[derive(HostObject)]
#[dlr(dynamic)]
struct Row {
    #[dlr(get)]
    id: i64,
    columns: BTreeMap<String, i64>,
}

impl DynamicObject for Row {
    type Output = i64;
    type Input = i64;

    fn get_member(&self, name: &str) -> Option<i64> {
        self.columns.get(name).copied()
    }

    fn set_member(&mut self, name: &str, value: i64) -> Result<(), Fault> {
        self.columns.insert(name.into(), value);
        Ok(())
    }

    fn member_names(&self) -> Vec<String> {
        self.columns.keys().cloned().collect()
    }
}

#[test]
fn members_come_and_go_at_one_call_site() {
    in_each_language(|s| {
        let row = Host::new(Row { id: 1, columns: BTreeMap::new() });
        s.set("row", &row);
        let read = s.engine.create_source("row.price + row.id").compile().unwrap();
        for price in 0..5 {
            let absent = read.execute::<()>(&s.scope).unwrap_err();
            assert_eq!(absent.type_name(), s.pick(("AttributeError", "NoMethodError")));
            row.write().columns.insert("price".into(), price);
            assert_eq!(read.execute::<i64>(&s.scope).unwrap(), price + 1);
            row.write().columns.clear();
        }
    });
}

#[test]
fn the_object_decides_what_can_change() {
    in_each_language(|s| {
        s.set("row", Row { id: 1, columns: BTreeMap::new() });
        s.run("row.stock = 3");
        s.check((
            "hasattr(row, 'stock') and not hasattr(row, 'size')",
            "row.respond_to?(:stock) && !row.respond_to?(:tax)",
        ));
        assert_says(&s.fail("row.stock = 'many'"), "expected an integer");
        let row: ScriptValue = s.eval("row");
        assert_eq!(row.member_names().unwrap(), ["id", "stock"]);
        assert_says(&row.delete_member("stock").unwrap_err(), "cannot delete Row.stock");
    });
}

#[test]
fn an_expando_takes_any_members_from_anyone() {
    in_each_language(|s| {
        let bag = ScriptValue::new(&s.scope, ExpandoObject).unwrap();
        bag.set_member("name", "Ada").unwrap();
        s.set("bag", &bag);
        s.run(("bag.greet = lambda word: word + bag.name", "bag.greet = ->(word) { word + bag.name }"));
        s.check("bag.greet('Hi ') == 'Hi Ada'");
        assert_eq!(bag.invoke_member::<String>("greet", ("Bye ",)).unwrap(), "Bye Ada");
        bag.delete_member("name").unwrap();
        assert_eq!(bag.member_names().unwrap(), ["greet"]);
        assert_says(&s.fail("bag.name"), "name");
    });
}
