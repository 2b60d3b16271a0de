//! Enums as host types.

use dlr::HostObject;

use crate::support::{assert_says, in_each_language};

#[derive(Clone, Copy, Debug, PartialEq, HostObject)]
enum Tier {
    Gold,
    #[dlr(name = "Plain")]
    Basic,
    #[dlr(skip)]
    Staff,
}

#[dlr::methods]
impl Tier {
    pub fn discount(&self) -> u8 {
        if *self == Self::Gold { 10 } else { 0 }
    }
}

#[derive(Clone, Debug, PartialEq, HostObject)]
enum Figure {
    Dot,
    Circle(#[dlr(get, name = "width")] f64),
    Box {
        #[dlr(get)]
        width: f64,
        height: f64,
    },
}

#[test]
fn plain_variants_are_constants() {
    in_each_language(|s| {
        s.scope.set_type::<Tier>().unwrap();
        s.set("tier", Tier::Gold);
        s.check(("tier == Tier.Gold != Tier.Plain", "tier == Tier::Gold && tier != Tier::Plain"));
        s.check(("{Tier.Gold: 1}[tier] == 1", "{ Tier::Gold => 1 }[tier] == 1"));
        s.check(("f'{tier}' == tier.variant == 'Gold'", "\"#{tier}\" == 'Gold' && tier.variant == 'Gold'"));
        let matching = (
            "match tier:\n  case Tier.Plain: n = 0\n  case Tier.Gold: n = 1\nn",
            "case tier when Tier::Plain then 0 when Tier::Gold then 1 end",
        );
        assert_eq!(s.eval::<i64>(matching), 1);
        assert_eq!((s.eval::<u8>("tier.discount()"), s.eval::<Tier>("Tier.Plain")), (10, Tier::Basic));
        s.set("hidden", Tier::Staff);
        assert_says(&s.fail("Tier.Staff"), "Staff");
    });
}

#[test]
fn variants_with_fields_are_functions() {
    in_each_language(|s| {
        s.scope.set_type::<Figure>().unwrap();
        assert_eq!(s.eval::<Figure>("Figure.Circle(2)"), Figure::Circle(2.0));
        let by_name = ("Figure.Box(height=2, width=1)", "Figure.Box(height: 2, width: 1)");
        assert_eq!(s.eval::<Figure>(by_name), Figure::Box { width: 1.0, height: 2.0 });
        assert_eq!(s.eval::<f64>("Figure.Circle(2).width + Figure.Box(1, 5).width"), 3.0);
        assert_says(&s.fail("Figure.Dot.width"), "Dot has no field 'width'");
        assert_says(&s.fail("Figure.Box(1, 5).height"), "height");
    });
}
