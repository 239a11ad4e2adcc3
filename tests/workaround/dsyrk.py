"""The same application as dsyrk.c, through pyclblast."""

import sys

import numpy
import pyclblast
import pyopencl as cl
import pyopencl.array
import workarounds

N, K = 300, 16
device = cl.get_platforms()[0].get_devices()[0]
if len(sys.argv) > 1:
    workarounds.apply_workarounds(device)
queue = cl.CommandQueue(cl.Context([device]))
a = 1 + numpy.arange(N * K, dtype="float64").reshape(N, K) % 7
c = pyopencl.array.to_device(queue, numpy.zeros((N, N)))
pyclblast.syrk(queue, N, K, pyopencl.array.to_device(queue, a), c, a_ld=K, c_ld=N)
wrong = numpy.count_nonzero(numpy.triu(c.get() - a @ a.T))
print(f"{wrong} of {N * (N + 1) // 2} elements are wrong")
