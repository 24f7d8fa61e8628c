<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>com.example</groupId>
  <artifactId>notes-load-test</artifactId>
  <version>1</version>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <!-- Brings Gatling, the JDBC driver and PostgreSQL 18. -->
    <dependency>
      <groupId>org.permbench</groupId>
      <artifactId>permbench</artifactId>
      <version>0.2.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
      </plugin>
      <plugin>
        <groupId>io.gatling</groupId>
        <artifactId>gatling-maven-plugin</artifactId>
        <version>4.21.12</version>
        <configuration>
          <!-- The jar holds the simulation behind the permbench command. -->
          <excludes>
            <exclude>org.permbench.*</exclude>
          </excludes>
          <jvmArgs>
            <jvmArg>-Xmx1G</jvmArg>
            <jvmArg>--add-opens=java.base/java.lang=ALL-UNNAMED</jvmArg>
            <jvmArg>-Duser.timezone=UTC</jvmArg>
            <!-- Gives java.util.logging no handler, as Gatling's use of Java preferences logs to the console. -->
            <jvmArg>-Djava.util.logging.config.class=java.lang.Object</jvmArg>
            <!-- Lets permbench read -D values as Maven passes them, and stop its server if Maven is killed. -->
            <jvmArg>-Dpermbench.maven=true</jvmArg>
          </jvmArgs>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
