//! What the host's declarations tell script authors: documentation, signatures, suggestions and stubs.

use std::collections::HashMap;

use dlr::{Function, HostObject, ScriptValue, Variadic};

use crate::support::{assert_says, in_each_language};

/// A list of "things".
#[derive(Clone, HostObject)]
struct Shelf {
    /// What it is called.
    #[dlr(get, set)]
    label: Option<String>,
    books: Vec<Book>,
}

#[derive(Clone, HostObject)]
struct Book(#[dlr(get, name = "pages")] u32);

#[dlr::methods]
impl Shelf {
    pub const WIDTH: f64 = 1.5;

    #[dlr(new)]
    pub fn new(#[dlr(default = 0)] count: usize) -> Self {
        Self { label: None, books: vec![Book(100); count] }
    }

    /// Puts books on it.
    ///
    /// Returns how many there are then.
    pub fn add(&mut self, pages: Variadic<u32>) -> usize {
        self.books.extend(pages.0.into_iter().map(Book));
        self.books.len()
    }

    pub fn describe(&self, #[dlr(default = "shelf")] noun: &str) -> String {
        format!("a {noun} of {}", self.books.len())
    }

    pub fn kinds() -> HashMap<String, (bool, Vec<f64>)> {
        HashMap::new()
    }

    #[dlr(operator = "iter")]
    pub fn books(&self) -> Vec<Book> {
        self.books.clone()
    }

    #[dlr(operator = "[]")]
    pub fn book(&self, index: usize) -> Option<Book> {
        self.books.get(index).cloned()
    }
}

fn size() -> Function {
    let of_text = Function::with_parameters("size", &["text"], |text: &str| text.len()).with_doc("Counts bytes.");
    of_text.or(Function::new("size", |shelf: &Shelf| shelf.books.len()))
}

#[test]
fn defaults_fill_in_omitted_arguments() {
    in_each_language(|s| {
        s.scope.set_type::<Shelf>().unwrap();
        s.check(("Shelf().describe() == 'a shelf of 0'", "Shelf.new.describe == 'a shelf of 0'"));
        s.check((
            "Shelf(count=2).describe(noun='row') == 'a row of 2'",
            "Shelf.new(count: 2).describe(noun: 'row') == 'a row of 2'",
        ));
    });
}

#[test]
fn host_objects_have_documentation_and_signatures() {
    in_each_language(|s| {
        s.scope.set_type::<Shelf>().unwrap();
        s.set("size", size());
        let [class, size] = ["Shelf", "size"].map(|name| s.scope.get_variable::<ScriptValue>(name).unwrap());
        assert_eq!(class.documentation().unwrap().unwrap(), "A list of \"things\".");
        assert_eq!(class.signatures().unwrap(), ["Shelf(count: integer? = ...) -> Shelf"]);
        assert_eq!(size.signatures().unwrap(), ["size(text: text) -> integer", "size(arg1: Shelf) -> integer"]);
        let shelf: ScriptValue = class.create_instance((3,)).unwrap();
        assert_eq!((size.invoke((&shelf,)).ok(), size.invoke(("ab",)).ok()), (Some(3), Some(2)));
        let add: ScriptValue = shelf.get_member("add").unwrap();
        assert_eq!(add.documentation().unwrap().unwrap(), "Puts books on it.\n\nReturns how many there are then.");
    });
}

#[test]
fn script_functions_have_them_too() {
    in_each_language(|s| {
        s.run(("def area(width, height=1):\n  'In square metres.'", "def area(width, height = 1) = 0"));
        let area: ScriptValue = s.scope.get_variable("area").unwrap();
        assert!(area.signatures().unwrap()[0].starts_with("area(width, height"));
        assert_eq!(area.documentation().unwrap().unwrap_or_default(), s.pick(("In square metres.", "")));
        assert!(s.eval::<ScriptValue>("1").signatures().unwrap().is_empty());
    });
}

#[test]
fn a_misspelling_gets_a_suggestion() {
    in_each_language(|s| {
        s.set("shelf", Shelf::new(0));
        assert_says(&s.fail("shelf.lable"), "Did you mean 'label'?");
        assert_says(&s.fail(("shelf.describe(nuon='x')", "shelf.describe(nuon: 'x')")), "Did you mean 'noun'?");
        assert_says(&s.eval::<ScriptValue>("shelf").get_member::<()>("lable").unwrap_err(), "Did you mean 'label'?");
    });
}

/// mypy accepts the Python fixture, and `rbs validate` the Ruby one.
#[test]
fn stubs_declare_all_that_the_host_registered() {
    in_each_language(|s| {
        s.engine
            .runtime()
            .globals()
            .namespace("app.home_library")
            .set_type::<Shelf>()
            .set("size", size())
            .set("MAX", 9);
        s.set("shelf", Shelf::new(0));
        s.scope.set_function("log", |_: &str, _: Option<i64>| ()).unwrap();
        let stubs = s.engine.type_stubs(&s.scope).unwrap();
        let listing: String = stubs.iter().map(|stub| format!("# {}\n{}\n", stub.path.display(), stub.text)).collect();
        let fixture = format!("tests/hosting/fixtures/stubs_{}.txt", s.engine.name());
        assert_eq!(listing, std::fs::read_to_string(fixture).unwrap());
    });
}
