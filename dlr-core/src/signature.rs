//! Matching a call's arguments to a function's parameters. It happens when a rule is made, not on each call.

use std::ops::Range;

use crate::Name;
use crate::protocol::CallShape;

/// How a parameter is passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ParameterKind {
    /// By position only.
    Positional,
    /// By position or by name.
    Either,
    /// Takes the positional arguments that are left over.
    Rest,
    /// By name only.
    Keyword,
    /// Takes the keyword arguments that are left over.
    KeywordRest,
    /// Takes the block.
    Block,
}

/// One parameter of a function.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Parameter {
    /// Its name.
    pub name: Name,
    /// How it is passed.
    pub kind: ParameterKind,
    /// Whether it may be omitted.
    pub is_optional: bool,
}

/// What a parameter gets. Numbers are positions among the call's arguments, as [`CallShape`] lays them out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    /// One argument.
    Given(usize),
    /// Nothing.
    Omitted,
    /// These positional arguments.
    Rest(Range<usize>),
    /// These keyword arguments.
    Keywords(Vec<(Name, usize)>),
}

/// All that is wrong with a call. Each language reports these in its own order and words.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mismatch {
    /// Whether there are more positional arguments than parameters for them.
    pub has_too_many: bool,
    /// Required parameters that can be passed by position, and were not passed.
    pub missing_positional: Vec<Name>,
    /// Required parameters that are passed by name only, and were not.
    pub missing_keywords: Vec<Name>,
    /// Keywords that no parameter takes.
    pub unknown_keywords: Vec<Name>,
    /// Keywords whose parameter already has an argument.
    pub repeated_keywords: Vec<Name>,
}

impl Parameter {
    fn takes_position(&self) -> bool {
        matches!(self.kind, ParameterKind::Positional | ParameterKind::Either)
    }

    fn takes_name(&self, name: &str) -> bool {
        matches!(self.kind, ParameterKind::Either | ParameterKind::Keyword) && self.name == name
    }
}

/// The least and the most positional arguments that `parameters` take. There is no most if they include a rest.
pub fn positional_range(parameters: &[Parameter]) -> (usize, Option<usize>) {
    let positional = || parameters.iter().filter(|parameter| parameter.takes_position());
    let has_rest = parameters.iter().any(|parameter| parameter.kind == ParameterKind::Rest);
    (positional().filter(|parameter| !parameter.is_optional).count(), (!has_rest).then(|| positional().count()))
}

/// Says what each of `parameters` gets from `call`. Required parameters are served first, even when they follow
/// optional ones or the rest. A block that no parameter takes is ignored.
pub fn match_arguments(parameters: &[Parameter], call: &CallShape) -> Result<Vec<Argument>, Box<Mismatch>> {
    let mut mismatch = Mismatch::default();
    let mut arguments = match_positions(parameters, call, &mut mismatch);
    let keyword_rest = parameters.iter().position(|parameter| parameter.kind == ParameterKind::KeywordRest);
    for (name, position) in call.keywords.iter().zip(call.positional..) {
        let index = parameters.iter().position(|parameter| parameter.takes_name(name)).or(keyword_rest);
        match index.map(|index| &mut arguments[index]) {
            Some(argument @ Argument::Omitted) => *argument = Argument::Given(position),
            Some(Argument::Keywords(rest)) => rest.push((name.clone(), position)),
            Some(_) => mismatch.repeated_keywords.push(name.clone()),
            None => mismatch.unknown_keywords.push(name.clone()),
        }
    }
    for (parameter, argument) in parameters.iter().zip(&arguments) {
        if *argument == Argument::Omitted && !parameter.is_optional {
            match parameter.kind {
                ParameterKind::Keyword => mismatch.missing_keywords.push(parameter.name.clone()),
                ParameterKind::Block => {}
                _ => mismatch.missing_positional.push(parameter.name.clone()),
            }
        }
    }
    if mismatch == Mismatch::default() { Ok(arguments) } else { Err(Box::new(mismatch)) }
}

fn match_positions(parameters: &[Parameter], call: &CallShape, mismatch: &mut Mismatch) -> Vec<Argument> {
    let mut spare = call.positional.saturating_sub(positional_range(parameters).0);
    let mut next = 0;
    let mut take = |count: usize| {
        next += count;
        next - count..next
    };
    let argument = |parameter: &Parameter| match parameter.kind {
        ParameterKind::Positional | ParameterKind::Either if !parameter.is_optional || spare > 0 => {
            spare -= usize::from(parameter.is_optional);
            Some(take(1).start).filter(|&index| index < call.positional).map_or(Argument::Omitted, Argument::Given)
        }
        ParameterKind::Rest => {
            Argument::Rest(Some(take(std::mem::take(&mut spare))).filter(|r| !r.is_empty()).unwrap_or(0..0))
        }
        ParameterKind::KeywordRest => Argument::Keywords(Vec::new()),
        ParameterKind::Block if call.has_block => Argument::Given(call.argument_count() - 1),
        _ => Argument::Omitted,
    };
    let arguments = parameters.iter().map(argument).collect();
    mismatch.has_too_many = spare > 0;
    arguments
}

#[cfg(test)]
mod tests {
    use super::Argument::{Given, Keywords, Omitted, Rest};
    use super::*;

    /// `name` is required, `name=` optional, `*name` the rest, `name:` a keyword and `**name` the other keywords.
    fn parameters(text: &str) -> Vec<Parameter> {
        let parameter = |word: &str| {
            let kind = match word {
                _ if word.starts_with("**") => ParameterKind::KeywordRest,
                _ if word.starts_with('*') => ParameterKind::Rest,
                _ if word.contains(':') => ParameterKind::Keyword,
                _ => ParameterKind::Either,
            };
            Parameter { name: word.trim_matches(['*', ':', '=']).into(), kind, is_optional: word.ends_with('=') }
        };
        text.split(' ').map(parameter).collect()
    }

    fn call(positional: usize, keywords: &[&str]) -> CallShape {
        CallShape { positional, keywords: keywords.iter().map(|&name| name.into()).collect(), has_block: false }
    }

    #[test]
    fn required_parameters_are_served_before_optional_ones_and_the_rest() {
        let parameters = parameters("a b= *c d");
        assert_eq!(match_arguments(&parameters, &call(2, &[])).unwrap(), [Given(0), Omitted, Rest(0..0), Given(1)]);
        assert_eq!(match_arguments(&parameters, &call(5, &[])).unwrap(), [Given(0), Given(1), Rest(2..4), Given(4)]);
    }

    #[test]
    fn keywords_find_their_parameters() {
        let matched = match_arguments(&parameters("a b c= k: **o"), &call(1, &["k", "z", "b"])).unwrap();
        assert_eq!(matched, [Given(0), Given(3), Omitted, Given(1), Keywords(vec![("z".into(), 2)])]);
    }

    #[test]
    fn a_mismatch_lists_every_fault() {
        let mismatch = match_arguments(&parameters("a b k:"), &call(1, &["a", "z"])).unwrap_err();
        let expected = Mismatch {
            has_too_many: false,
            missing_positional: vec!["b".into()],
            missing_keywords: vec!["k".into()],
            unknown_keywords: vec!["z".into()],
            repeated_keywords: vec!["a".into()],
        };
        assert_eq!(*mismatch, expected);
        assert!(match_arguments(&parameters("a b="), &call(3, &[])).unwrap_err().has_too_many);
    }
}
