"""Runs a worker of clblast-conform in this interpreter, and calls pyclblast for it.

The worker is python_worker.so, which is preloaded so that it sees every OpenCL call. It sends
requests as JSON, whose "do" names one of the HANDLERS below.
"""

import ctypes
import json
import os
import platform
import sys
from importlib import import_module, metadata
from typing import Any, Callable, Dict

Message = Dict[str, Any]

# What the statements of a call can use, besides its queue and arrays.
MODULES: Dict[str, Any] = {}


def load(_request: Message) -> Message:
    """Imports pyclblast. The worker has loaded the driver and CLBlast by now."""
    for name in ("numpy", "pyopencl", "pyclblast"):
        MODULES[name] = import_module(name)
    MODULES["Array"] = import_module("pyopencl.array").Array
    binding = MODULES["pyclblast"]
    try:
        version = metadata.version("pyclblast")
    except metadata.PackageNotFoundError:
        version = None
    functions = [name for name, value in vars(binding).items() if callable(value)]
    return {
        "version": version,
        "runtime": platform.python_version(),
        "native_file": sys.modules[binding.gemm.__module__].__file__,
        "functions": dict.fromkeys(functions, True),
    }


def run(request: Message) -> Message:
    """Runs the statements of one call, with each buffer as a flat array."""
    opencl = MODULES["pyopencl"]
    names = dict(MODULES)
    if "device" in request:
        names["device"] = opencl.Device.from_int_ptr(request["device"])
    if "queue" in request:
        names["queue"] = opencl.CommandQueue.from_int_ptr(request["queue"])
    for name, (handle, type_name) in request.get("arrays", {}).items():
        buffer, dtype = opencl.Buffer.from_int_ptr(handle), MODULES["numpy"].dtype(type_name)
        names[name] = names["Array"](
            names.get("queue", buffer.context), buffer.size // dtype.itemsize, dtype, data=buffer
        )
    exec(request["statements"], names)
    return {"event": names["event"]} if request.get("wants_event") else {}


HANDLERS: Dict[str, Callable[[Message], Message]] = {"load": load, "run": run}


def main() -> int:
    worker_path, users_preload, users_library_path, setup = sys.argv[1:]
    # The programs that a driver starts must not load the worker.
    os.environ.update(LD_PRELOAD=users_preload, LD_LIBRARY_PATH=users_library_path)
    worker = ctypes.CDLL(worker_path)

    def answer(text: bytes) -> None:
        request = json.loads(text)
        try:
            reply = HANDLERS[request["do"]](request)
        except Exception as error:
            reply = {"exception": f"{type(error).__name__}: {error}"}
        # An event goes as its handle, and lives until the worker has retained it.
        worker.conform_python_reply(json.dumps(reply, default=lambda it: it.int_ptr).encode())

    handler = ctypes.CFUNCTYPE(None, ctypes.c_char_p)(answer)
    return int(worker.conform_python_serve(os.fsencode(setup), handler))


if __name__ == "__main__":
    sys.exit(main())
