<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="clblast-conform" tests="1" failures="0" errors="0" skipped="1" time="4.142">
 <testsuite name="0:0 pthread-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.00GHz" tests="1" failures="0" errors="0" skipped="1" time="4.142">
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
   <property name="shard" value="1/2"/>
   <property name="known_wrong_answer" value="AMAX, AMIN, MAX and MIN return a wrong index when x has an offset or an increment. Fixed in CLBlast 1.6.0. [index-includes-offset]"/>
   <property name="known_wrong_answer" value="Complex AMAX and AMIN ignore the imaginary parts. Fixed in CLBlast 1.6.0. [complex-index-ignores-imaginary]"/>
   <property name="known_wrong_answer" value="AMIN, MAX and MIN return a wrong index when every element is beyond 1e37 in magnitude. No release fixes it yet. [index-search-starts-too-high]"/>
   <property name="known_wrong_answer" value="With beta 0, matrix-vector routines and HAD still read their output, so that NaN or Inf in it spoils the result. No release fixes it yet. [zero-beta-reads-output]"/>
   <property name="defect_cases" value="zero-beta-reads-output 5/5"/>
   <property name="known_wrong_answer" value="With alpha 0, most routines still read their inputs, so that NaN or Inf in them spoils the result. No release fixes it yet. [zero-alpha-reads-input]"/>
   <property name="defect_cases" value="zero-alpha-reads-input 5/5"/>
   <property name="known_wrong_answer" value="HERK and HER2K read the imaginary parts of C's diagonal, which BLAS says need not be set. No release fixes it yet. [herk-reads-imaginary-diagonal]"/>
   <property name="known_wrong_answer" value="COL2IM gives wrong pixels, and writes past the image, when a stride and its dilation have a common factor. No release fixes it yet. [col2im-common-factor]"/>
   <property name="known_wrong_answer" value="GEMMSTRIDEDBATCHED ignores an operand's offset and stride when the tiled kernel runs and that operand is whole tiles. No release fixes it yet. [strided-gemm-ignores-offsets]"/>
   <property name="known_wrong_answer" value="With parameters that have GEMMK 1, the tiled kernel of GEMMBATCHED and GEMMSTRIDEDBATCHED gives wrong results unless k is a multiple of KREG and of VWM. No release fixes it yet. [batched-gemm-ignores-kreg]"/>
   <property name="known_wrong_answer" value="With parameters that have GEMMK 1 and unequal MWG and NWG, the tiled kernel of GEMMBATCHED and GEMMSTRIDEDBATCHED computes wrong results, overruns its buffers, or is refused. No release fixes it yet. [batched-gemm-unequal-tiles]"/>
   <property name="known_wrong_answer" value="With parameters that have GEMMK 1, SYRK, HERK, SYR2K and HER2K leave out the parts of C that are more than a tile from the diagonal. No release fixes it yet. [rank-k-skips-wrong-triangle]"/>
   <property name="known_wrong_answer" value="HAXPYBATCHED and HGEMMBATCHED compute with wrong scalars. No release fixes it yet. [half-batched-scalars]"/>
   <property name="known_wrong_answer" value="With parameters that have GEMMK 1 and unequal MWG and NWG, the tiled GEMM kernel computes wrong results, and overruns its buffers. Fixed in CLBlast 1.6.3. [register-tiled-gemm]"/>
   <property name="known_wrong_answer" value="NRM2 gives Inf when the squares of the elements overflow, though the norm would not. No release fixes it yet. [nrm2-overflows]"/>
   <property name="known_wrong_answer" value="NRM2 gives 0 or loses its accuracy when the squares of the elements underflow. No release fixes it yet. [nrm2-underflows]"/>
  </properties>
  <testcase classname="numeric.direct.sgemv" name="unread" time="4.142">
   <properties>
    <property name="verdict" value="known_defect"/>
    <property name="cases" value="10"/>
    <property name="defects" value="zero-alpha-reads-input,zero-beta-reads-output"/>
    <property name="cause" value="zero-alpha-reads-input"/>
    <property name="smallest" value="sgemv layout=column a_transpose=no m=1 n=1 alpha=0 beta=1 data=unread"/>
   </properties>
   <skipped message="clblast-conform replay 'sgemv layout=column a_transpose=yes m=89 n=70 alpha=0 beta=-3 data=unread' --binding direct --device 0:0 --fast-compile&#10;known defect: With alpha 0, most routines still read their inputs, so that NaN or Inf in them spoils the result. No release fixes it yet. [zero-alpha-reads-input]&#10;known defect: With beta 0, matrix-vector routines and HAD still read their output, so that NaN or Inf in it spoils the result. No release fixes it yet. [zero-beta-reads-output]&#10;CLBlastSgemv: 70 of 70 elements of y are not finite&#10;  first and worst: y[0] should be -201 but is NaN&#10;The smallest case found: 'sgemv layout=column a_transpose=no m=1 n=1 alpha=0 beta=1 data=unread'&#10;1 of 1 elements of y is not finite&#10;  first and worst: y[0] should be -27 but is NaN&#10;At that size it fails only when data is unread and alpha is 0.&#10;10 of 10 cases fail, among them:&#10;  sgemv layout=column a_transpose=yes m=89 n=70 alpha=3 beta=0 data=unread&#10;    70 of 70 elements of y are not finite&#10;  sgemv layout=row a_transpose=no m=6 n=54 alpha=0 beta=-3 data=unread&#10;    6 of 6 elements of y are not finite&#10;  sgemv layout=row a_transpose=no m=6 n=54 alpha=-3 beta=0 data=unread&#10;    6 of 6 elements of y are not finite">clblast-conform replay 'sgemv layout=column a_transpose=yes m=89 n=70 alpha=0 beta=-3 data=unread' --binding direct --device 0:0 --fast-compile
known defect: With alpha 0, most routines still read their inputs, so that NaN or Inf in them spoils the result. No release fixes it yet. [zero-alpha-reads-input]
known defect: With beta 0, matrix-vector routines and HAD still read their output, so that NaN or Inf in it spoils the result. No release fixes it yet. [zero-beta-reads-output]
CLBlastSgemv: 70 of 70 elements of y are not finite
  first and worst: y[0] should be -201 but is NaN
The smallest case found: 'sgemv layout=column a_transpose=no m=1 n=1 alpha=0 beta=1 data=unread'
1 of 1 elements of y is not finite
  first and worst: y[0] should be -27 but is NaN
At that size it fails only when data is unread and alpha is 0.
10 of 10 cases fail, among them:
  sgemv layout=column a_transpose=yes m=89 n=70 alpha=3 beta=0 data=unread
    70 of 70 elements of y are not finite
  sgemv layout=row a_transpose=no m=6 n=54 alpha=0 beta=-3 data=unread
    6 of 6 elements of y are not finite
  sgemv layout=row a_transpose=no m=6 n=54 alpha=-3 beta=0 data=unread
    6 of 6 elements of y are not finite</skipped>
  </testcase>
 </testsuite>
</testsuites>
