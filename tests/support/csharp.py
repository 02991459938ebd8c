"""Builds and runs games in C#, with Mono and, where TRAILBACK_DOTNET names the SDK's `dotnet`, with .NET."""

import ctypes.util
import os
import unittest

from tests.support.engines import BINDINGS, EngineTest
from tests.support.program import BUILD, ROOT

DOTNET = os.environ.get("TRAILBACK_DOTNET")
RECORDER = [BINDINGS / "csharp/Trailback.cs"]
PLAYER = [*RECORDER, BINDINGS / "csharp/TrailbackPlayer.cs"]
UNITY_STAND_IN = ROOT / "tests/recorder/UnityStandIn.cs"
PROJECT = """<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
    <Nullable>enable</Nullable>
    <TreatWarningsAsErrors>true</TreatWarningsAsErrors>
    <DefineConstants>{defines}</DefineConstants>
    <EnableDefaultItems>false</EnableDefaultItems>
    <UseAppHost>false</UseAppHost>
    <NuGetAudit>false</NuGetAudit>
  </PropertyGroup>
  <ItemGroup><Compile Include="{sources}" /></ItemGroup>
</Project>"""
# An orange entity walks from (10, 10) to (50, 10) in 10 s, near the top of a map of 60 by 36.
MATCH = """{"format":"trailback","version":1,"axes":"x-y",
"map":{"format":"trailback-map","version":1,"bounds":[0,0,60,36]},"log":[
{"t":0,"type":"spawn","id":0,"color":"#ff8000","pos":[10,10]},
{"t":10,"type":"sample","at":[[0,50,10]]},
{"t":20,"type":"end","result":"Won"}
]}
"""
ORANGE = [255, 128, 0, 255]


class CSharpTest(EngineTest):
    is_dotnet = False
    usings = ""

    def setUp(self):
        super().setUp()
        self.env.update(LD_LIBRARY_PATH=str(BUILD), LC_ALL="C.UTF-8")

    def build(self, *sources, defines=()):
        """Any warning fails it. Returns the command that runs the game."""
        if not self.is_dotnet:
            self.run_program("mcs", "-warnaserror", "-out:Game.exe", *(f"-d:{name}" for name in defines),
                             *sources)
            return ["mono", "Game.exe"]
        self.env.update(DOTNET_CLI_HOME=str(self.folder), DOTNET_CLI_TELEMETRY_OPTOUT="1",
                        DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE="1", DOTNET_GENERATE_ASPNET_CERTIFICATE="0")
        self.write("nuget.config", "<configuration><packageSources><clear/></packageSources></configuration>")
        self.write("Game.csproj",
                   PROJECT.format(defines=";".join(defines), sources=";".join(map(str, sources))))
        done = self.run_program(DOTNET, "build", "--disable-build-servers", "-o", "out", status=None)
        self.assertEqual(done.returncode, 0, done.stdout)
        return [DOTNET, "out/Game.dll"]

    def build_main(self, body, sources, members="", defines=()):
        """`body` is that of Main, and can call Say to print a line of values."""
        self.write("Game.cs", f"""
            using System; using System.Collections.Generic; using System.IO; using Trailback; {self.usings}
            static class Game {{
                static void Say(params object[] values) => Console.WriteLine(string.Join(" ", values));
                {members}
                static void Main() {{ {body} }}
            }}""")
        return self.build("Game.cs", *sources, defines=defines)

    def run_main(self, body, sources, members=""):
        """Returns the lines that it printed, and keeps its standard error's in `self.warnings`."""
        done = self.run_program(*self.build_main(body, sources, members))
        self.warnings = done.stderr.splitlines()
        return done.stdout.splitlines()

    def hide_libraries(self):
        if ctypes.util.find_library("trailback"):
            self.skipTest("the libraries are installed, so they cannot be missing")
        del self.env["LD_LIBRARY_PATH"]


def on_dotnet(tests):
    """Debian lacks it, so it is never required."""
    tests.is_dotnet = True
    return unittest.skipUnless(DOTNET, "needs the .NET SDK, in TRAILBACK_DOTNET")(tests)
