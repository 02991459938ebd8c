"""What MSVC's /sdl makes an error, looked for in the two-file recorder with the compilers that Linux has."""

import re
import shutil

from tests.support.program import BUILD, ProgramTest, needs, plain_build_only

MINGW = "x86_64-w64-mingw32"
SOURCE = BUILD / "amalgamation/trailback.c"
# C4996: what Microsoft's C library marks as unsafe, and the POSIX names that it spells with an underscore.
DEPRECATED = set("""
    asctime ctime fopen freopen fscanf getenv gets gmtime localtime mbstowcs scanf setbuf sprintf sscanf
    strcat strcpy strerror strncat strncpy strtok tmpfile tmpnam vsprintf wcscat wcscpy wcsncat wcsncpy wcstok
    wcstombs wctomb _chsize _creat _ctime64 _ecvt _fcvt _ftime64 _gcvt _gmtime64 _itoa _localtime64 _mktemp
    _open _snprintf _sopen _splitpath _strerror _strlwr _strupr _umask _vsnprintf _wcserror _wfopen _wgetenv
    _wopen _wsopen GetVersion GetVersionExA GetVersionExW
    access chdir chmod close creat dup dup2 fdopen fileno getcwd getpid isatty itoa lseek mkdir open putenv
    read rmdir setmode strdup stricmp strnicmp tzset umask unlink write""".split())
FAULTY = """#include <string.h>
    int pick(int a, unsigned b) {
        const char *text;
        if (a) text = strerror(a);
        return text[-b];
    }"""


@plain_build_only
@needs(shutil.which(f"{MINGW}-gcc"), "MinGW, from `make setup windows`")
class SecurityChecks(ProgramTest):
    def deprecated_calls(self, source):
        self.run_program(f"{MINGW}-gcc", "-std=c11", "-fno-builtin", "-c", source, "-o", "windows.o")
        symbols = self.run_program(f"{MINGW}-nm", "windows.o").stdout
        return DEPRECATED & set(re.findall(r" (?:__imp_)?(\w+)$", symbols, re.M))

    def unset_variables(self, source):
        """C4700 and C4703. Like MSVC, this warning does not work out which paths can be taken."""
        done = self.run_program("clang", f"--target={MINGW}", "-std=c11", "-fsyntax-only", "-Wuninitialized",
                                "-Wconditional-uninitialized", source)
        return re.findall(r"warning: variable '(\w+)'", done.stderr)

    def negated_unsigned_values(self, source):
        """C4146."""
        tree = self.run_program("clang", "-std=c11", "-fsyntax-only", "-Xclang", "-ast-dump", source).stdout
        return re.findall(r"UnaryOperator .*'(unsigned [\w ]+)' prefix '-'", tree)

    def test_it_calls_nothing_that_is_deprecated(self):
        self.assertEqual(self.deprecated_calls(self.write("faulty.c", FAULTY)), {"strerror"})
        self.assertEqual(self.deprecated_calls(SOURCE), set())

    def test_no_variable_may_be_read_before_it_is_set(self):
        self.assertEqual(self.unset_variables(self.write("faulty.c", FAULTY)), ["text"])
        self.assertEqual(self.unset_variables(SOURCE), [])

    def test_no_unsigned_value_is_negated(self):
        self.assertEqual(self.negated_unsigned_values(self.write("faulty.c", FAULTY)), ["unsigned int"])
        self.assertEqual(self.negated_unsigned_values(SOURCE), [])
