import sys

import support.shapes.square as square
from support import shapes
from support.shapes import *

print(square.area(3), UNIT, shapes.square is square, square.__name__, square.__package__, "support.shapes" in sys.modules, __name__)
for source in ("import no_such_module", "from support.shapes import nothing", "from . import anything", "import support.broken"):
    try:
        exec(source)
    except (ImportError, ZeroDivisionError) as error:
        print(type(error).__name__, str(error).split(" (")[0])
print("support.broken" in sys.modules)
