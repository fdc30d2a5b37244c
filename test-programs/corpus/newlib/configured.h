/* What newlib's configure script would find out about the target. */
#if __LDBL_MANT_DIG__ == __DBL_MANT_DIG__
#define _LDBL_EQ_DBL 1
#endif
