<?xml version="1.0" encoding="UTF-8"?>
<!--
  mvn verify          runs the program as a customer's GPU, and fails if a CLBlast call is wrong
  mvn -Pemit verify   first writes src/main/java/CLBlastWorkarounds.java, which you then commit

  docs/workarounds.md explains both.
-->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>org.example</groupId>
  <artifactId>java-workaround</artifactId>
  <version>1.0</version>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.source>8</maven.compiler.source>
    <maven.compiler.target>8</maven.compiler.target>
    <conform.program>clblast-conform</conform.program>
    <!-- The jar's own CLBlast gives these parameters to GPUs such as the RTX 2060. -->
    <conform.target>--clblast bundled --as-device "NVIDIA SM7.5 default"</conform.target>
    <conform.routines>dsyrk</conform.routines>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.jocl</groupId>
      <artifactId>jocl-blast</artifactId>
      <version>1.5.2</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.1.0</version>
        <configuration>
          <executable>${conform.program}</executable>
        </configuration>
        <executions>
          <execution>
            <id>watch</id>
            <phase>verify</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <commandlineArgs>
                watch ${conform.target} --junit target/clblast-conform.xml --
                "${java.home}/bin/java" -classpath %classpath Syrk
              </commandlineArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>emit</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>emit</id>
                <phase>generate-sources</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <!-- The shell keeps the messages out of the file, and the old file after a failure. -->
                  <executable>sh</executable>
                  <commandlineArgs>
                    -c 'mkdir -p target &amp;&amp; "$@" &gt; target/emitted &amp;&amp; mv target/emitted "$0"'
                    src/main/java/CLBlastWorkarounds.java
                    "${conform.program}" workaround ${conform.target} --routine ${conform.routines}
                    --classpath %classpath --emit java
                  </commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
