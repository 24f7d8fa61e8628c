<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>package</id>
  <baseDirectory>${project.artifactId}-${project.version}</baseDirectory>
  <fileSets>
    <fileSet>
      <directory>src/package/bin</directory>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}</directory>
      <outputDirectory/>
      <includes>
        <include>scenarios/**</include>
        <include>engines/**</include>
        <include>feeders/**</include>
        <include>templates/**</include>
        <include>examples/**</include>
        <include>docs/**</include>
        <include>README.md</include>
        <include>LICENSE</include>
      </includes>
      <excludes>
        <exclude>examples/library/**</exclude>
        <exclude>examples/*/reports/**</exclude>
      </excludes>
    </fileSet>
  </fileSets>
  <!-- Each jar as it is: the licence of Gatling's report module forbids changing it. -->
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <scope>runtime</scope>
    </dependencySet>
  </dependencySets>
</assembly>
