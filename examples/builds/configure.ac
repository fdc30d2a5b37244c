AC_INIT([node], [1])
AM_INIT_AUTOMAKE([foreign subdir-objects])
AC_PROG_CC
AC_CHECK_SIZEOF([long])
AC_CHECK_FUNCS([fputs no_such_function])
AC_CHECK_HEADERS([no_such_header.h])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
