<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <include resource="org/permbench/gatling/logback.xml"/>
</configuration>
