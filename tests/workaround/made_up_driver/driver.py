"""See driver.c."""

import sys
from types import SimpleNamespace


def override(device: object, kernel: str, precision: int, values: dict[str, int]) -> None:
    print(kernel, precision, *(f"{name}={value}" for name, value in values.items()))


sys.modules["pyclblast"] = SimpleNamespace(override_parameters=override)
sys.modules["pyopencl"] = SimpleNamespace(device_type=SimpleNamespace(CPU=2, GPU=4, ACCELERATOR=8))
sys.path.insert(0, ".")
workarounds = __import__("workarounds")
for first in range(1, len(sys.argv), 5):
    kind, vendor, extensions, name, more = sys.argv[first:first + 5]
    workarounds.apply_workarounds(SimpleNamespace(
        type=int(kind), vendor=vendor, extensions=extensions, name=name, board_name_amd=more,
        opencl_c_version=more, compute_capability_major_nv=more[:1],
        compute_capability_minor_nv=more[1:]))
    print(".")
