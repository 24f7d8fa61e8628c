<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%level %logger{20}: %msg%n</pattern>
    </encoder>
  </appender>
  <!-- permbench reports this library's failures itself, without a stack trace. -->
  <logger name="org.testcontainers" level="OFF"/>
  <logger name="tc" level="OFF"/>
  <root level="WARN">
    <appender-ref ref="console"/>
  </root>
</configuration>
