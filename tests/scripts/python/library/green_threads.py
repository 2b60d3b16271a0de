import _contextvars
import _thread

local, finished, log = _thread._local(), _thread.allocate_lock(), []
variable = _contextvars.ContextVar("variable", default="unset")
local.name = "main"
variable.set("main")


def work():
    log.append((hasattr(local, "name"), variable.get()))
    local.name = "worker"
    finished.release()


finished.acquire()
_thread.start_new_thread(work, ())
finished.acquire()
print(log, local.name, _contextvars.copy_context().run(variable.get), finished.acquire(timeout=0.001))
