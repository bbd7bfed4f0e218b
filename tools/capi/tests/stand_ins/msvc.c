// Calls both stand-ins as they are built for MSVC, in a program that has MinGW's run-time library.

#include "own.h"

bool other(void);

// What MSVC's run-time library would define. Nothing reads the two variables.
const void *type_info_methods __asm__("\"??_7type_info@@6B@\"");
int _fltused;
__asm__(".text\n.globl __chkstk\n__chkstk: jmp ___chkstk_ms");

int main(void) {
    return tlx_catch() && other() ? 0 : 1;
}
