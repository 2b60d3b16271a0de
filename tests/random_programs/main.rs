//! Random programs in each language must print the same in every tier. Set `DLR_RANDOM_PROGRAMS` for a longer run.

mod generator;

use dlr::{Options, OutputBuffer, Tier};
use generator::{Dialect, PYTHON, RUBY};

fn modes() -> [Options; 5] {
    let eager = Options { compile_threshold: 2, background_compile: false, ..Options::default() };
    [
        Options { tier: Tier::Interpret, ..Options::default() },
        // At the default threshold, these would end before the compiler thread was started.
        Options { compile_threshold: 1, ..Options::default() },
        Options { tier: Tier::Compile, ..Options::default() },
        Options { deopt_stress: true, ..eager.clone() },
        eager,
    ]
}

fn output(dialect: &Dialect, program: &str, options: Options) -> String {
    let output = OutputBuffer::new();
    let runtime = dlr::all_languages().options(options).output(output.clone()).build().unwrap();
    let outcome = runtime.engine(dialect.name).unwrap().execute::<()>(program, &runtime.create_scope());
    outcome.unwrap_or_else(|error| panic!("{error}\n{program}"));
    output.take()
}

fn compare_tiers(dialect: &Dialect) {
    for seed in 0..std::env::var("DLR_RANDOM_PROGRAMS").map_or(12, |count| count.parse().unwrap()) {
        let program = generator::program(dialect, seed);
        let outputs = modes().map(|options| output(dialect, &program, options));
        assert_eq!(outputs[0].lines().count(), generator::RUNS);
        for (options, output) in modes().iter().zip(&outputs) {
            assert!(*output == outputs[0], "seed {seed} differs with {options:?}\n{program}\n{}\n{output}", outputs[0]);
        }
    }
}

#[test]
fn python_tiers_agree() {
    compare_tiers(&PYTHON);
}

#[test]
fn ruby_tiers_agree() {
    compare_tiers(&RUBY);
}
