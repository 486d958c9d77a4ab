/* Apart from the rest, since <term.h> makes macros of such words as `lines`. */
#pragma once

/* TERM, or xterm's if terminfo lacks that: the terminals that are too new for it, such as kitty,
 * ghostty and foot, all speak xterm. NULL if TERM is not set, or none is known. */
const char *terminfo_type(void);
