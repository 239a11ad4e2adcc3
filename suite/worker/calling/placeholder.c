/* C forbids an empty file. */
extern const int clblast_conform_placeholder;
const int clblast_conform_placeholder = 0;
