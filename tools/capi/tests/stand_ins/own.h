// The function of own.rs.

#include <stdbool.h>

bool tlx_catch(void);
