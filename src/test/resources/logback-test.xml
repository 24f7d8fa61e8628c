<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%level %logger{20}: %msg%n</pattern>
    </encoder>
  </appender>
  <!-- permbench reports these libraries' failures itself, without a stack trace. -->
  <logger name="io.zonky" level="OFF"/>
  <logger name="org.testcontainers" level="OFF"/>
  <logger name="tc" level="OFF"/>
  <root level="WARN">
    <appender-ref ref="console"/>
  </root>
</configuration>
