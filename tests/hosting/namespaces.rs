//! Names that the host supplies: the runtime's globals, and a scope's resolver.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use dlr::{ErrorKind, Host, HostObject, Tier, all_languages};

use crate::support::{Session, assert_says, in_each_language, in_each_language_of};

#[derive(Clone, HostObject)]
struct Point(#[dlr(get, name = "x")] i64);

#[dlr::methods]
impl Point {
    #[dlr(new)]
    pub fn new(x: i64) -> Self {
        Self(x)
    }
}

fn register(s: &Session) {
    let geometry = s.engine.runtime().globals().namespace("app.plane_geometry");
    geometry.set_type::<Point>().set("ORIGIN", Point(0)).set("units", vec!["mm"]);
    geometry.set_function("gap", |a: &Point, b: &Point| b.0 - a.0).set_function("version", || 2);
}

#[test]
fn one_registration_serves_each_language() {
    let test = |s: &Session| {
        register(s);
        let by_member = (
            "from app.plane_geometry import Point, gap, ORIGIN\ngap(ORIGIN, Point(3))",
            "App::PlaneGeometry.gap(App::PlaneGeometry::ORIGIN, App::PlaneGeometry::Point.new(3))",
        );
        assert_eq!(s.eval::<i64>(by_member), 3);
        let by_module = (
            "import app.plane_geometry\napp.plane_geometry.version()",
            "require 'app/plane_geometry'\nApp.plane_geometry.version",
        );
        assert_eq!(s.eval::<i64>(by_module), 2);
        s.check((
            "import app.plane_geometry as g\ng is app.plane_geometry",
            "App::PlaneGeometry.equal?(App.plane_geometry)",
        ));
        s.check(("from app.plane_geometry import *\nunits == ['mm']", "App::PlaneGeometry.units == ['mm']"));
    };
    in_each_language(test);
    for tier in [Tier::Interpret, Tier::Compile] {
        in_each_language_of(all_languages().tier(tier), test);
    }
}

#[test]
fn what_is_missing_is_the_language_s_own_error() {
    in_each_language(|s| {
        register(s);
        let error = s.fail(("import app.solid_geometry", "require 'app/solid_geometry'"));
        assert_eq!(error.type_name(), s.pick(("ModuleNotFoundError", "LoadError")));
        let error = s.fail(("from app.plane_geometry import Line", "App::PlaneGeometry::Line"));
        assert_eq!(error.type_name(), s.pick(("ImportError", "NameError")));
        assert!(s.engine.runtime().globals().remove("app"));
        assert!(s.engine.execute::<()>(s.pick(("import app", "App")), &s.engine.runtime().create_scope()).is_err());
    });
}

#[test]
fn only_a_host_carries_changes_between_scopes() {
    in_each_language(|s| {
        let (globals, log) = (s.engine.runtime().globals(), Host::new(vec![0]));
        globals.set("log", log.clone()).set("defaults", vec![0]);
        s.run(("import log\nlog.append(1)", "Log << 1"));
        assert_eq!(*log.read(), [0, 1]);
        s.fail(("import defaults\ndefaults.append(1)", "Defaults << 1"));
    });
}

#[test]
fn a_resolver_defines_missing_variables_once() {
    in_each_language(|s| {
        let asked = Arc::new(AtomicUsize::new(0));
        let count = asked.clone();
        let cell = move |name: &str| {
            let row: i64 = name.strip_prefix(['a', 'A'])?.parse().ok()?;
            count.fetch_add(1, Relaxed);
            Some(if row == 0 { Err("rows start at 1") } else { Ok(row * 10) })
        };
        s.scope.set_resolver(cell).unwrap();
        s.set("a3", 1);
        assert_eq!(s.eval::<i64>(("def f(): return a1 + A2\nf() + f() + a3", "def f = a1 + A2\nf + f + a3")), 61);
        assert_eq!((s.scope.get_variable::<i64>("a4").unwrap(), asked.load(Relaxed)), (40, 3));

        assert!(s.scope.remove_variable("a1").unwrap());
        assert_eq!((s.eval::<i64>("f()"), asked.load(Relaxed)), (30, 4));
        assert_eq!(s.fail("b1").type_name(), "NameError");
        assert_eq!(s.scope.get_variable::<i64>("b1").unwrap_err().kind(), ErrorKind::MissingVariable);
        assert_says(&s.fail("a0"), "rows start at 1");
    });
}
