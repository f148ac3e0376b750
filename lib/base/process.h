/* What each of our programs sets up for the whole process. The library itself never does. */
#ifndef LIB_BASE_PROCESS_H
#define LIB_BASE_PROCESS_H

/* Fills each closed standard descriptor with one on which every use fails, so that no file gets its
 * number. It must come before anything that opens a file. */
void process_fill_descriptors(void);

/* Comes first in main. It fills the descriptors, and turns a closed pipe, a file size limit and a
 * mapped file that is cut short into errors with a message, where each would be a fatal signal. */
void process_prepare(void);

/* Gives a copy of standard output to a binary file. In a prepared process, whatever is printed from
 * then on goes to standard error, and so stays out of the file. */
int process_take_stdout(void);

#endif
