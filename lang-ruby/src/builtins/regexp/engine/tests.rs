use dlr_core::{Options, Runtime, Scope, Shape, Stop};

use super::super::translate::translate;
use super::*;

fn in_scope(work: impl FnOnce(&mut Context) -> Result<()>) {
    Scope::new(&Runtime::new(Vec::new(), Options::default())).enter(work).unwrap();
}

fn compile(cx: &Context, pattern: &str) -> Regex {
    Regex::new(cx, pattern.as_bytes(), Flags::CAPTURE_GROUP, Encoding::UTF8).unwrap().unwrap()
}

#[test]
fn searches_report_groups_as_byte_ranges() {
    in_scope(|cx| {
        let regex = compile(cx, r"(?<letter>é)(x)?(?<digit>\d)");
        assert_eq!(regex.names(), [("letter".into(), vec![1]), ("digit".into(), vec![3])]);
        let text = Text::new(cx, Shape::TEXT, Encoding::UTF8, "é1 é2".as_bytes());
        assert_eq!(
            regex.search(cx, text, 2, Search::Forward)?,
            Some(smallvec::smallvec![Some(4..7), Some(4..6), None, Some(6..7)])
        );
        assert_eq!(regex.search(cx, text, 3, Search::Backward)?.unwrap()[0], Some(0..3));
        assert_eq!(regex.search(cx, text, 3, Search::Anchored)?, None);
        assert_eq!(regex.search_from(cx, text, 0, 2..6, Search::Forward)?, None);
        Ok(())
    });
}

#[test]
fn a_runaway_search_can_be_interrupted() {
    in_scope(|cx| {
        let text = Text::new(cx, Shape::TEXT, Encoding::UTF8, ("a".repeat(8000) + "!").as_bytes());
        // The last two never backtrack.
        let patterns = [r"^(a+)+\1$", r"(?:(?=[^!]*+).)*+", r"(?:(?:(?:a{0}){9999}){9999}){9999}"];
        let regexes = patterns.map(|pattern| compile(cx, pattern));
        cx.scope().interrupter().interrupt();
        for regex in regexes {
            for how in [Search::Forward, Search::Anchored] {
                assert!(matches!(regex.search(cx, text, 0, how), Err(Error::Stop(Stop::Interrupted))));
            }
        }
        Ok(())
    });
}

#[test]
fn checkpoints_change_no_match() {
    const PARTS: &str = r"a a b b é . \b ^ $ * + ? *? ++ {2} {1,2} {,2} {,} { } | | ( ( ) ) ) ) (?: (?= (?! (?<= (?<! (?> (?~
        (?<n> (?'m' (?i) (?x) (?-x) (?x: (?#*\)[) # [ ] [^ [a*] [[:alpha:]] \1 \k<n> \g<n> \g<1> (?(1) \* \\ \c* \C-+ \x{61}
        \p{L} \141 \R \X \K \d - , 2";
    let parts: Vec<_> = PARTS.split_whitespace().chain([" ", "\n"]).collect();
    let (mut random, mut compared) = (fastrand::Rng::with_seed(8), 0);
    let rounds = std::env::var("DLR_RANDOM_PATTERNS").map_or(20_000, |count| count.parse().unwrap());
    in_scope(|cx| {
        for _ in 0..rounds {
            let pattern: String = (0..random.usize(1..9)).map(|_| parts[random.usize(..parts.len())]).collect();
            let Ok(translation) = translate(pattern.as_bytes(), false) else { continue };
            let Ok(regex) = Regex::new(cx, &translation.pattern, Flags::NONE, Encoding::UTF8)? else { continue };
            let checked = regex.program.checked(cx).unwrap_or_else(|error| panic!("{pattern:?}: {error:?}"));
            for _ in 0..6 {
                let letters = ['a', 'a', 'b', 'é', '*', ' ', '\n', '{', '2', '.'];
                let text: String = (0..random.usize(..8)).map(|_| letters[random.usize(..letters.len())]).collect();
                let [plain, checked] = [&regex.program.plain, checked].map(|program| {
                    let (bytes, end, region) = (text.as_bytes(), text.len(), Some(OnigRegion::new()));
                    let (status, region) = regexec::onig_search(program, bytes, end, 0, end, region, Flags::NONE);
                    region.filter(|_| status >= 0).map(|region| regex.captures(&region, 0))
                });
                assert_eq!(plain, checked, "{pattern:?} in {text:?}");
                compared += 1;
            }
        }
        Ok(())
    });
    assert!(compared > rounds);
}
