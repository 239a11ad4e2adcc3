<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="clblast-conform" tests="6" failures="1" errors="2" skipped="2" time="2.000">
 <testsuite name="0:0 R&amp;D &lt;Card&gt; é" tests="6" failures="1" errors="2" skipped="2" time="2.000">
  <properties>
   <property name="format" value="1"/>
   <property name="clblast_conform_version" value="0.1.0"/>
   <property name="device" value="R&amp;D &lt;Card&gt; é"/>
   <property name="clblast_version" value="1.5.3"/>
   <property name="tier" value="quick"/>
   <property name="seed" value="1"/>
   <property name="defect_cases" value="index-includes-offset 4/4"/>
  </properties>
  <testcase classname="numeric.direct.isamax" name="offsets" time="0.250">
   <properties>
    <property name="verdict" value="known_defect"/>
    <property name="cases" value="4"/>
    <property name="defects" value="index-includes-offset"/>
    <property name="cause" value="index-includes-offset"/>
    <property name="smallest" value="isamax n=1 x_offset=1"/>
   </properties>
   <skipped message="clblast-conform replay 'isamax n=3 x_offset=2' --binding direct&#10;the index in imax is wrong&#10;  it should be 1 but is 3">clblast-conform replay 'isamax n=3 x_offset=2' --binding direct
the index in imax is wrong
  it should be 1 but is 3</skipped>
  </testcase>
  <testcase classname="numeric.direct.saxpy" name="scalars" time="1.500">
   <properties>
    <property name="verdict" value="passed"/>
    <property name="cases" value="12"/>
    <property name="error_fraction" value="0.25"/>
   </properties>
   <system-out>a remark</system-out>
  </testcase>
  <testcase classname="numeric.direct.saxpy" name="sizes" time="0.125">
   <properties>
    <property name="verdict" value="failed"/>
    <property name="cases" value="1"/>
    <property name="cause" value="wrong values in Xaxpy"/>
   </properties>
   <failure message="clblast-conform replay 'saxpy n=1 alpha=1' --binding direct&#10;y[0] should be 1 but is 2">clblast-conform replay 'saxpy n=1 alpha=1' --binding direct
y[0] should be 1 but is 2</failure>
  </testcase>
  <testcase classname="numeric.jni.dscal" name="sizes" time="0.125">
   <properties>
    <property name="verdict" value="error"/>
    <property name="cases" value="1"/>
    <property name="cause" value="a crash in scal"/>
   </properties>
   <error message="clblast-conform replay 'dscal n=1 alpha=1' --binding jni&#10;died of SIGSEGV">clblast-conform replay 'dscal n=1 alpha=1' --binding jni
died of SIGSEGV</error>
  </testcase>
  <testcase classname="numeric.jni.haxpy" name="sizes" time="0.000">
   <properties>
    <property name="verdict" value="skipped"/>
   </properties>
   <skipped message="the device has no half precision">the device has no half precision</skipped>
  </testcase>
  <testcase classname="numeric.jni.sgemm" name="sizes" time="0.000">
   <properties>
    <property name="verdict" value="not_run"/>
   </properties>
   <error message="not run: the run ended before this test did">not run: the run ended before this test did</error>
  </testcase>
 </testsuite>
</testsuites>
