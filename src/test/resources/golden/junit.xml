<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="permbench: old.sql, new.sql at small (nightly)" tests="24" failures="2" errors="0" time="420.000">
  <testsuite name="old.sql" tests="9" failures="0" errors="0" skipped="0" time="210.000">
    <testcase classname="old.sql" name="complete" time="0.000">
      <system-out>Gatling&#39;s log and report hold an even 12.5% of the samples. The figures here count every transaction.</system-out>
    </testcase>
    <testcase classname="old.sql" name="rbac_check, 1 client" time="30.000">
      <system-out>p50 0.205 ms, p95 0.328 ms, 4,907 tps: ok</system-out>
    </testcase>
    <testcase classname="old.sql" name="rbac_check, 4 clients" time="30.000">
      <system-out>p50 0.246 ms, p95 0.407 ms, 16,065 tps: ok</system-out>
    </testcase>
    <testcase classname="old.sql" name="rbac_check, 16 clients" time="30.000">
      <system-out>p50 0.976 ms, p95 1.603 ms, 16,463 tps: over (not enforced)</system-out>
    </testcase>
    <testcase classname="old.sql" name="page, 4 clients" time="30.000">
      <system-out>p50 1,201.668 ms, p95 1,938.817 ms, 3.30 tps: ok</system-out>
    </testcase>
    <testcase classname="old.sql" name="mixed/read, 4 clients, 1500/s" time="30.000">
      <system-out>p50 1.041 ms, p95 1.634 ms, 1,500 tps: no budget</system-out>
    </testcase>
    <testcase classname="old.sql" name="share, 4 clients, 2000/s" time="30.000">
      <system-out>p50 0.500 ms, p95 0.823 ms, 2,000 tps: ok (trial)</system-out>
    </testcase>
    <testcase classname="old.sql" name="share, 4 clients, 4000/s" time="30.000">
      <system-out>p50 4.923 ms, p95 8.323 ms, 4,000 tps: over (trial)</system-out>
    </testcase>
    <testcase classname="old.sql" name="checksum rbac" time="0.000">
      <system-out>8d25a1e08d25a1e08d25a1e08d25a1e0</system-out>
    </testcase>
  </testsuite>
  <testsuite name="new.sql" tests="9" failures="1" errors="0" skipped="0" time="210.000">
    <testcase classname="new.sql" name="complete" time="0.000">
      <system-out>Gatling&#39;s log and report hold an even 12.5% of the samples. The figures here count every transaction.</system-out>
    </testcase>
    <testcase classname="new.sql" name="rbac_check, 1 client" time="30.000">
      <system-out>p50 0.204 ms, p95 0.327 ms, 4,946 tps: ok</system-out>
    </testcase>
    <testcase classname="new.sql" name="rbac_check, 4 clients" time="30.000">
      <system-out>p50 0.247 ms, p95 0.406 ms, 16,194 tps: ok</system-out>
    </testcase>
    <testcase classname="new.sql" name="rbac_check, 16 clients" time="30.000">
      <system-out>p50 0.958 ms, p95 1.526 ms, 16,595 tps: over (not enforced)</system-out>
    </testcase>
    <testcase classname="new.sql" name="page, 4 clients" time="30.000">
      <failure type="step" message="new.sql: page, 4 clients: p95 of 2,871.001 ms is over the budget of 2500.5 ms in 3 of 3 rounds">new.sql: page, 4 clients: p95 of 2,871.001 ms is over the budget of 2500.5 ms in 3 of 3 rounds</failure>
      <system-out>p50 1,792.016 ms, p95 2,871.001 ms, 2.20 tps: OVER (disturbed)</system-out>
    </testcase>
    <testcase classname="new.sql" name="mixed/read, 4 clients, 1500/s" time="30.000">
      <system-out>p50 0.991 ms, p95 1.656 ms, 1,500 tps: no budget</system-out>
    </testcase>
    <testcase classname="new.sql" name="share, 4 clients, 2000/s" time="30.000">
      <system-out>p50 0.500 ms, p95 0.823 ms, 2,000 tps: ok (trial)</system-out>
    </testcase>
    <testcase classname="new.sql" name="share, 4 clients, 4000/s" time="30.000">
      <system-out>p50 4.923 ms, p95 8.323 ms, 4,000 tps: over (trial)</system-out>
    </testcase>
    <testcase classname="new.sql" name="checksum rbac" time="0.000">
      <system-out>8d25a1e08d25a1e08d25a1e08d25a1e0</system-out>
    </testcase>
  </testsuite>
  <testsuite name="checksums agree" tests="1" failures="0" errors="0" skipped="0" time="0.000">
    <testcase classname="checksums agree" name="rbac at small" time="0.000">
      <system-out>8d25a1e0 (old.sql, new.sql)</system-out>
    </testcase>
  </testsuite>
  <testsuite name="new.sql against old.sql" tests="5" failures="1" errors="0" skipped="0" time="0.000">
    <testcase classname="new.sql against old.sql" name="rbac_check, 1 client" time="0.000">
      <system-out>p50 -1.0% (-21.8% to +25.2%): inconclusive</system-out>
    </testcase>
    <testcase classname="new.sql against old.sql" name="rbac_check, 4 clients" time="0.000">
      <system-out>p50 +0.3% (-2.8% to +3.5%): same</system-out>
    </testcase>
    <testcase classname="new.sql against old.sql" name="rbac_check, 16 clients" time="0.000">
      <system-out>p50 -1.2% (-18.5% to +19.8%): inconclusive</system-out>
    </testcase>
    <testcase classname="new.sql against old.sql" name="page, 4 clients" time="0.000">
      <failure type="across_variants" message="new.sql: page, 4 clients: slower than old.sql, p50 +48.7% (+34.9% to +63.9%)">new.sql: page, 4 clients: slower than old.sql, p50 +48.7% (+34.9% to +63.9%)</failure>
      <system-out>p50 +48.7% (+34.9% to +63.9%): slower</system-out>
    </testcase>
    <testcase classname="new.sql against old.sql" name="mixed/read, 4 clients, 1500/s" time="0.000">
      <system-out>p50 -3.7% (-16.1% to +10.5%): inconclusive</system-out>
    </testcase>
  </testsuite>
</testsuites>
