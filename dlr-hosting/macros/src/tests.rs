//! What the macros refuse, and how they say so.

use crate::{derive, methods};

#[test]
fn a_type_that_scripts_could_not_use_is_refused() {
    let cases = [
        ("union U { a: u8 }", "a union cannot be a HostObject; wrap it in a struct"),
        ("struct S { #[dlr(name = \"b\")] a: u8 }", "add `get` or `set`"),
        ("struct S(#[dlr(get)] u8);", "a tuple field needs `name"),
        ("struct S { #[dlr(read)] a: u8 }", "expected one of: get, set, name"),
        ("enum E { A { #[dlr(set)] a: u8 } }", "expected one of: get, name"),
        ("enum E { A { #[dlr(get)] variant: u8 } }", "every enum has a property `variant`"),
    ];
    for (item, complaint) in cases {
        let error = derive::host_object(&syn::parse_str(item).unwrap()).expect_err(item).to_string();
        assert!(error.contains(complaint), "{item}: {error}");
    }
}

#[test]
fn a_member_that_scripts_could_not_call_is_refused() {
    let cases = [
        ("#[dlr(get)] fn f(&self) {}", "scripts see only `pub` members"),
        ("pub fn f(self) {}", "a method takes `&self` or `&mut self`; or hide it"),
        ("pub fn f<T>(&self) {}", "cannot call a generic function"),
        ("pub unsafe fn f(&self) {}", "cannot call an unsafe function"),
        ("pub async fn f(&mut self) {}", "cannot keep `&mut` while it waits: take a `Host<T>` instead"),
        ("pub fn f(&self, #[dlr(defualt = 1)] a: i64) {}", "expected one of: default"),
        ("#[dlr(get)] pub async fn f(&self) {}", "cannot be async"),
        ("#[dlr(get)] pub fn f() {}", "a property or operator takes `&self`"),
        ("#[dlr(new)] pub fn f(&self) {}", "a constructor does not take `self`"),
        ("#[dlr(operator = \"<=>\")] pub fn f(&self) {}", "expected one of: + -"),
    ];
    for (member, complaint) in cases {
        let expansion = methods::expand(syn::parse_str(&format!("impl S {{ {member} }}")).unwrap()).to_string();
        assert!(expansion.contains("compile_error") && expansion.contains(complaint), "{member}: {expansion}");
        assert!(expansion.contains("fn f"), "the member is kept, so that its callers have no errors of their own");
    }
    let expansion = methods::expand(syn::parse_str("impl Clone for S {}").unwrap()).to_string();
    assert!(expansion.contains("goes on an inherent impl block"));
}

#[test]
fn a_setter_loses_only_its_first_prefix() {
    let block = "impl S { #[dlr(set)] pub fn set_set_point(&mut self, degrees: f64) {} }";
    let expansion = methods::expand(syn::parse_str(block).unwrap()).to_string();
    assert!(expansion.contains("\"set_point\""), "{expansion}");
}
