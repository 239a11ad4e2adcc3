"""Uses pyclblast as a user's program does, for `clblast-conform doctor`.

With the name of a platform and the position of a device as arguments, it also makes a call. The
answer goes through the channel of host/channel.h, and its "step" is the last that was begun.
"""

import json
import os
import platform
import sys
from importlib import import_module, util
from typing import Any, Dict, List

CHANNEL = 3

answer: Dict[str, Any] = {"runtime": platform.python_version(), "prefix": sys.prefix}


def send(message: Dict[str, Any]) -> None:
    os.write(CHANNEL, json.dumps(message, ensure_ascii=False).encode(errors="replace") + b"\n")


def begin(step: str) -> None:
    """What is known so far is the answer if this step ends the process."""
    answer["step"] = step
    send({"fallback": dict(answer, died=True)})


def loaded_clblast() -> str:
    with open("/proc/self/maps", errors="replace") as lines:
        paths = [line.split(None, 5)[-1].strip() for line in lines]
    return next((it for it in paths if os.path.basename(it).startswith("libclblast")), "")


def examine(device: List[str]) -> None:
    begin("find")
    found = util.find_spec("pyclblast")
    if not found or not found.origin:
        return
    answer["file"] = found.origin
    begin("import")
    binding = import_module("pyclblast")
    answer["clblast"] = loaded_clblast()
    if not device:
        return
    begin("device")
    opencl = import_module("pyopencl")
    chosen = [it for it in opencl.get_platforms() if it.name.strip() == device[0].strip()]
    if not chosen:
        raise LookupError(f'pyopencl does not list the platform "{device[0]}"')
    queue = opencl.CommandQueue(opencl.Context([chosen[0].get_devices()[int(device[1])]]))
    begin("call")
    numbers = import_module("numpy").arange(67, dtype="float32")
    array = import_module("pyopencl.array").to_device(queue, numbers)
    binding.scal(queue, len(numbers), array, alpha=3)
    if (array.get() != 3 * numbers).any():
        raise ArithmeticError("scal gave a wrong result")


def describe_import(error: BaseException) -> None:
    """A package may raise an error of its own for the one that names a module or a file."""
    if isinstance(error, ModuleNotFoundError):
        answer["module"] = (error.name or "").partition(".")[0]
    elif isinstance(error, ImportError) and error.path:
        answer["unloaded"] = error.path
    elif error.__context__:
        describe_import(error.__context__)


def main() -> None:
    try:
        examine(sys.argv[1:])
    except Exception as error:
        answer["exception"] = f"{type(error).__name__}: {error}"
        describe_import(error)
    send(answer)


if __name__ == "__main__":
    main()
