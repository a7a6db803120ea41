<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-transportbench-demo">
    <comment>TransportBench demo</comment>
    <glob pattern="*.demo"/>
  </mime-type>
</mime-info>
