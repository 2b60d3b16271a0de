//! What it costs to cross between Rust and scripts, in dlr and in its peers. It prints a Markdown table.
//!
//! Arguments choose the rows whose titles contain them.

mod contenders;
mod orders;
mod rows;

use contenders::{CONTENDERS, PYTHON, RUBY};
use rows::{Entrant, FIRST, MEMORY, ROWS, Row, Target};

/// The contenders take turns, and each one's best counts.
const ROUNDS: usize = 9;

/// A figure for each contender.
type Figures = Vec<Option<f64>>;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [what, name] = &arguments[..]
        && [FIRST, MEMORY].contains(&&**what)
    {
        return println!("{}", rows::measure_alone(&CONTENDERS[position(name).expect("it is a contender")], what));
    }
    let names: Vec<_> = CONTENDERS.iter().map(|contender| contender.name).collect();
    println!("| | {} | Target | Python, Ruby |\n|---|{}---|---|", names.join(" | "), "--:|".repeat(names.len()));
    let mut above = Figures::new();
    for row in ROWS.iter().filter(|row| arguments.is_empty() || arguments.iter().any(|word| row.title.contains(word))) {
        let figures = measure(row);
        let cells: Vec<_> = figures.iter().map(|figure| figure.map_or("".into(), show)).collect();
        println!("| {} | {} | {} |", row.title, cells.join(" | "), verdict(&row.target, &figures, &above));
        above = figures;
    }
}

fn position(name: &str) -> Option<usize> {
    CONTENDERS.iter().position(|contender| contender.name == name)
}

fn measure(row: &Row) -> Figures {
    let enter = |contender: &'static contenders::Contender| {
        let library = (contender.open)();
        (Entrant { contender, session: library.session(), library }, Vec::new())
    };
    let mut entrants: Vec<_> = CONTENDERS.iter().map(enter).collect();
    for _ in 0..ROUNDS {
        entrants.iter_mut().for_each(|(entrant, figures)| figures.extend((row.measure)(entrant)));
    }
    let summarize = |(_, mut figures): (_, Vec<f64>)| {
        figures.sort_by(f64::total_cmp);
        // Noise can make a ratio look better as well as worse.
        figures.get(if matches!(row.target, Target::AtLeast(_)) { ROUNDS / 2 } else { 0 }).copied()
    };
    entrants.into_iter().map(summarize).collect()
}

fn show(figure: f64) -> String {
    let decimals = [100.0, 10.0].iter().filter(|&&bound| figure < bound).count();
    format!("{figure:.decimals$}")
}

/// The target, then how each of dlr's languages compares with it.
fn verdict(target: &Target, figures: &Figures, above: &Figures) -> String {
    let of = |figures: &Figures, name| *figures.get(position(name)?)?;
    let judge = |language| {
        let own = of(figures, language)?;
        let (ratio, is_met) = match *target {
            Target::Beats(peer, times) => of(figures, peer).map(|peer| (peer / own, peer / own >= times))?,
            Target::NearRowAbove(times) => of(above, language).map(|base| (own / base, own / base <= times))?,
            Target::AtLeast(least) => (own, own >= least),
            Target::Beside(peer) => (of(figures, peer)? / own, true),
            Target::None => return None,
        };
        Some(format!("{}x{}", show(ratio), if is_met { "" } else { " (missed)" }))
    };
    let wanted = match target {
        Target::Beats(peer, times) => format!("{times}x {peer}"),
        Target::NearRowAbove(times) => format!("at most {times}x the row above"),
        Target::AtLeast(least) => format!("{least}x"),
        Target::Beside(peer) => format!("none; beside {peer}"),
        Target::None => "none".into(),
    };
    format!("{wanted} | {}", [PYTHON, RUBY].into_iter().filter_map(judge).collect::<Vec<_>>().join(", "))
}
