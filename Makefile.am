# Each file in mk/ adds one folder of the program to the lists that start here.

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wformat=2 \
	-Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings -Wundef -Wvla
AM_CPPFLAGS = -I$(srcdir) -D_GNU_SOURCE $(NCURSES_CFLAGS) $(INIH_CFLAGS) $(JANSSON_CFLAGS) \
	$(EXPAT_CFLAGS) $(ARCHIVE_CFLAGS) $(CURL_CFLAGS) $(SQLITE_CFLAGS) $(ZLIB_CFLAGS) \
	$(UTF8PROC_CFLAGS) $(CMOCKA_CFLAGS) $(VTERM_CFLAGS) $(GSL_CFLAGS)
# Fused multiply-add would make results differ between processors.
AM_CFLAGS = -std=c11 -pthread -ffp-contract=off $(WARNINGS) $(WERROR)
DEFS = -DPACKAGE_VERSION='"$(PACKAGE_VERSION)"' -DARCHIVE_SONAME='"$(ARCHIVE_SONAME)"' \
	-DCURL_SONAME='"$(CURL_SONAME)"' -DSQLITE_SONAME='"$(SQLITE_SONAME)"' \
	-DZLIB_SONAME='"$(ZLIB_SONAME)"'
ARFLAGS = cr
CORE_LIBS = libcore.a $(INIH_LIBS) $(JANSSON_LIBS) $(EXPAT_LIBS) $(UTF8PROC_LIBS)

bin_PROGRAMS = oddsmith
FRONT_END =
oddsmith_SOURCES = src/main.c $(FRONT_END)
oddsmith_LDADD = $(CORE_LIBS) $(NCURSES_LIBS)

noinst_LIBRARIES = libcore.a
libcore_a_SOURCES =
nodist_libcore_a_SOURCES = examples.c

EXAMPLES = share/examples/loot.ini share/examples/deck.ini share/examples/speed.ini
examplesdir = $(pkgdatadir)/examples
dist_examples_DATA = $(EXAMPLES)
EXTRA_DIST = run scripts docs README.md
CLEANFILES = examples.c

# The first workspace is all the examples under one heading.
examples.c: $(EXAMPLES)
	$(AM_V_GEN){ echo 'const unsigned char workspace_examples[] = {'; \
	  { printf '[workspace]\nformat = 1\n'; \
	    for file in $(EXAMPLES); do $(SED) '1,/^format/d' "$(srcdir)/$$file"; done; } | \
	  od -An -v -tu1 | $(SED) 's/[0-9][0-9]*/&,/g'; echo '0};'; } >$@

check_PROGRAMS = unit-tests cli-tests screen-tests
TESTS = unit-tests cli-tests screen-tests
AM_TESTS_ENVIRONMENT = export ODDSMITH='$(abs_builddir)/oddsmith' \
	ODDSMITH_SOURCE='$(abs_srcdir)' CC='$(CC)';
check_LIBRARIES = libsupport.a
libsupport_a_SOURCES =
TEST_LIBS = libsupport.a $(CORE_LIBS) $(CMOCKA_LIBS) $(VTERM_LIBS) -lutil
unit_tests_SOURCES = tests/support/runner.c
unit_tests_LDADD = $(TEST_LIBS) $(ARCHIVE_LIBS)
cli_tests_SOURCES = tests/support/runner.c
cli_tests_LDADD = $(TEST_LIBS) $(SQLITE_LIBS)
screen_tests_SOURCES = tests/support/runner.c
screen_tests_LDADD = $(TEST_LIBS)

EXTRA_PROGRAMS = benchmarks
benchmarks_SOURCES =
benchmarks_LDADD = $(TEST_LIBS) $(GSL_LIBS)
CLEANFILES += benchmarks

include mk/base.am
include mk/language.am
include mk/dex.am
include mk/sim.am
include mk/workspace.am
include mk/report.am
include mk/io.am
include mk/loot.am
include mk/deck.am
include mk/speed.am
include mk/experiment.am
include mk/catalog.am
include mk/ui.am
include mk/src.am
include mk/install.am
include mk/tests.am

# For scripts/lint.
.PHONY: print-flags print-warnings
print-warnings:
	@echo $(WARNINGS)
print-flags:
	@echo -std=c11 $(DEFS) -I. $(filter-out -I$(srcdir),$(AM_CPPFLAGS))
