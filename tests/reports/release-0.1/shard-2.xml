<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="clblast-conform" tests="8" failures="0" errors="0" skipped="2" time="4.861">
 <testsuite name="0:0 pthread-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.00GHz" tests="8" failures="0" errors="0" skipped="2" time="4.861">
  <properties>
   <property name="format" value="1"/>
   <property name="clblast_conform_version" value="0.1.0"/>
   <property name="device" value="pthread-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.00GHz"/>
   <property name="device_id" value="0:0"/>
   <property name="device_type" value="CPU"/>
   <property name="platform" value="Portable Computing Language"/>
   <property name="driver" value="3.1+debian"/>
   <property name="precisions" value="SDCZ"/>
   <property name="clblast" value="/usr/lib/x86_64-linux-gnu/libclblast.so.1.5.3"/>
   <property name="clblast_version" value="1.5.3"/>
   <property name="clblast_header" value="/usr/include/clblast_c.h"/>
   <property name="tier" value="standard"/>
   <property name="selection" value="--test numeric.direct.icamax.offsets,numeric.direct.snrm2.*,numeric.direct.sgemv.unread --binding direct"/>
   <property name="fast_compile" value="yes"/>
   <property name="known_defects" value="on"/>
   <property name="seed" value="1"/>
   <property name="shard" value="2/2"/>
   <property name="known_wrong_answer" value="AMAX, AMIN, MAX and MIN return a wrong index when x has an offset or an increment. Fixed in CLBlast 1.6.0. [index-includes-offset]"/>
   <property name="defect_cases" value="index-includes-offset 20/21"/>
   <property name="known_wrong_answer" value="Complex AMAX and AMIN ignore the imaginary parts. Fixed in CLBlast 1.6.0. [complex-index-ignores-imaginary]"/>
   <property name="defect_cases" value="complex-index-ignores-imaginary 20/23"/>
   <property name="known_wrong_answer" value="AMIN, MAX and MIN return a wrong index when every element is beyond 1e37 in magnitude. No release fixes it yet. [index-search-starts-too-high]"/>
   <property name="known_wrong_answer" value="With beta 0, matrix-vector routines and HAD still read their output, so that NaN or Inf in it spoils the result. No release fixes it yet. [zero-beta-reads-output]"/>
   <property name="known_wrong_answer" value="With alpha 0, most routines still read their inputs, so that NaN or Inf in them spoils the result. No release fixes it yet. [zero-alpha-reads-input]"/>
   <property name="known_wrong_answer" value="HERK and HER2K read the imaginary parts of C's diagonal, which BLAS says need not be set. No release fixes it yet. [herk-reads-imaginary-diagonal]"/>
   <property name="known_wrong_answer" value="COL2IM gives wrong pixels, and writes past the image, when a stride and its dilation have a common factor. No release fixes it yet. [col2im-common-factor]"/>
   <property name="known_wrong_answer" value="GEMMSTRIDEDBATCHED ignores an operand's offset and stride when the tiled kernel runs and that operand is whole tiles. No release fixes it yet. [strided-gemm-ignores-offsets]"/>
   <property name="known_wrong_answer" value="With parameters that have GEMMK 1, the tiled kernel of GEMMBATCHED and GEMMSTRIDEDBATCHED gives wrong results unless k is a multiple of KREG and of VWM. No release fixes it yet. [batched-gemm-ignores-kreg]"/>
   <property name="known_wrong_answer" value="With parameters that have GEMMK 1 and unequal MWG and NWG, the tiled kernel of GEMMBATCHED and GEMMSTRIDEDBATCHED computes wrong results, overruns its buffers, or is refused. No release fixes it yet. [batched-gemm-unequal-tiles]"/>
   <property name="known_wrong_answer" value="With parameters that have GEMMK 1, SYRK, HERK, SYR2K and HER2K leave out the parts of C that are more than a tile from the diagonal. No release fixes it yet. [rank-k-skips-wrong-triangle]"/>
   <property name="known_wrong_answer" value="HAXPYBATCHED and HGEMMBATCHED compute with wrong scalars. No release fixes it yet. [half-batched-scalars]"/>
   <property name="known_wrong_answer" value="With parameters that have GEMMK 1 and unequal MWG and NWG, the tiled GEMM kernel computes wrong results, and overruns its buffers. Fixed in CLBlast 1.6.3. [register-tiled-gemm]"/>
   <property name="known_wrong_answer" value="NRM2 gives Inf when the squares of the elements overflow, though the norm would not. No release fixes it yet. [nrm2-overflows]"/>
   <property name="defect_cases" value="nrm2-overflows 3/3"/>
   <property name="known_wrong_answer" value="NRM2 gives 0 or loses its accuracy when the squares of the elements underflow. No release fixes it yet. [nrm2-underflows]"/>
   <property name="defect_cases" value="nrm2-underflows 3/3"/>
  </properties>
  <testcase classname="numeric.direct.icamax" name="offsets" time="3.093">
   <properties>
    <property name="verdict" value="known_defect"/>
    <property name="cases" value="23"/>
    <property name="defects" value="index-includes-offset"/>
    <property name="cause" value="index-includes-offset"/>
    <property name="smallest" value="icamax n=1 x_offset=1"/>
   </properties>
   <skipped message="clblast-conform replay 'icamax n=34 x_offset=1' --binding direct --device 0:0 --fast-compile&#10;known defect: AMAX, AMIN, MAX and MIN return a wrong index when x has an offset or an increment. Fixed in CLBlast 1.6.0. [index-includes-offset] https://github.com/CNugteren/CLBlast/issues/454&#10;CLBlastiCamax: the index in imax is wrong&#10;  it should be 13 (x holds 156-196i there) but is 14 (x holds -27+86i there)&#10;The smallest case found: 'icamax n=1 x_offset=1'&#10;the index in imax is wrong&#10;  it should be 0 (x holds -52+46i there) but is 1 (past the end of x)&#10;At that size it fails only when x_offset is not 0.&#10;20 of 23 cases fail, among them:&#10;  icamax n=487 x_offset=37&#10;    the index in imax is wrong&#10;  icamax n=454 x_inc=38&#10;    the index in imax is wrong&#10;  icamax n=577 imax_offset=66002 x_offset=66003&#10;    the index in imax is wrong">clblast-conform replay 'icamax n=34 x_offset=1' --binding direct --device 0:0 --fast-compile
known defect: AMAX, AMIN, MAX and MIN return a wrong index when x has an offset or an increment. Fixed in CLBlast 1.6.0. [index-includes-offset] https://github.com/CNugteren/CLBlast/issues/454
CLBlastiCamax: the index in imax is wrong
  it should be 13 (x holds 156-196i there) but is 14 (x holds -27+86i there)
The smallest case found: 'icamax n=1 x_offset=1'
the index in imax is wrong
  it should be 0 (x holds -52+46i there) but is 1 (past the end of x)
At that size it fails only when x_offset is not 0.
20 of 23 cases fail, among them:
  icamax n=487 x_offset=37
    the index in imax is wrong
  icamax n=454 x_inc=38
    the index in imax is wrong
  icamax n=577 imax_offset=66002 x_offset=66003
    the index in imax is wrong</skipped>
  </testcase>
  <testcase classname="numeric.direct.snrm2" name="aligned" time="0.113">
   <properties>
    <property name="verdict" value="passed"/>
    <property name="cases" value="16"/>
    <property name="error_fraction" value="0.0884"/>
   </properties>
  </testcase>
  <testcase classname="numeric.direct.snrm2" name="offsets" time="0.132">
   <properties>
    <property name="verdict" value="passed"/>
    <property name="cases" value="23"/>
    <property name="error_fraction" value="0.124"/>
   </properties>
  </testcase>
  <testcase classname="numeric.direct.snrm2" name="precision" time="0.048">
   <properties>
    <property name="verdict" value="passed"/>
    <property name="cases" value="6"/>
    <property name="error_fraction" value="0.0399"/>
   </properties>
  </testcase>
  <testcase classname="numeric.direct.snrm2" name="range" time="0.124">
   <properties>
    <property name="verdict" value="known_defect"/>
    <property name="cases" value="9"/>
    <property name="error_fraction" value="0.00968"/>
    <property name="defects" value="nrm2-overflows,nrm2-underflows"/>
    <property name="cause" value="nrm2-overflows"/>
    <property name="smallest" value="snrm2 n=1 data=huge"/>
   </properties>
   <skipped message="clblast-conform replay 'snrm2 n=264 data=huge' --binding direct --device 0:0 --fast-compile&#10;known defect: NRM2 gives Inf when the squares of the elements overflow, though the norm would not. No release fixes it yet. [nrm2-overflows]&#10;known defect: NRM2 gives 0 or loses its accuracy when the squares of the elements underflow. No release fixes it yet. [nrm2-underflows]&#10;CLBlastSnrm2: 1 of 1 elements of nrm2 is not finite&#10;  first and worst: nrm2[0] should be 3.236035e+36 but is inf&#10;The smallest case found: 'snrm2 n=1 data=huge'&#10;1 of 1 elements of nrm2 is not finite&#10;  first and worst: nrm2[0] should be 1.482817e+37 but is inf&#10;At that size it fails only when data is huge.&#10;6 of 9 cases fail, among them:&#10;  snrm2 n=410 data=huge&#10;    1 of 1 elements of nrm2 is not finite&#10;  snrm2 n=483 data=huge&#10;    1 of 1 elements of nrm2 is not finite&#10;  snrm2 n=597 data=tiny&#10;    1 of 1 elements of nrm2 is wrong">clblast-conform replay 'snrm2 n=264 data=huge' --binding direct --device 0:0 --fast-compile
known defect: NRM2 gives Inf when the squares of the elements overflow, though the norm would not. No release fixes it yet. [nrm2-overflows]
known defect: NRM2 gives 0 or loses its accuracy when the squares of the elements underflow. No release fixes it yet. [nrm2-underflows]
CLBlastSnrm2: 1 of 1 elements of nrm2 is not finite
  first and worst: nrm2[0] should be 3.236035e+36 but is inf
The smallest case found: 'snrm2 n=1 data=huge'
1 of 1 elements of nrm2 is not finite
  first and worst: nrm2[0] should be 1.482817e+37 but is inf
At that size it fails only when data is huge.
6 of 9 cases fail, among them:
  snrm2 n=410 data=huge
    1 of 1 elements of nrm2 is not finite
  snrm2 n=483 data=huge
    1 of 1 elements of nrm2 is not finite
  snrm2 n=597 data=tiny
    1 of 1 elements of nrm2 is wrong</skipped>
  </testcase>
  <testcase classname="numeric.direct.snrm2" name="sizes" time="1.188">
   <properties>
    <property name="verdict" value="passed"/>
    <property name="cases" value="59"/>
    <property name="error_fraction" value="0.133"/>
   </properties>
  </testcase>
  <testcase classname="numeric.direct.snrm2" name="skinny" time="0.115">
   <properties>
    <property name="verdict" value="passed"/>
    <property name="cases" value="2"/>
    <property name="error_fraction" value="0.0376"/>
   </properties>
  </testcase>
  <testcase classname="numeric.direct.snrm2" name="tight" time="0.048">
   <properties>
    <property name="verdict" value="passed"/>
    <property name="cases" value="8"/>
    <property name="error_fraction" value="0.0927"/>
   </properties>
  </testcase>
 </testsuite>
</testsuites>
