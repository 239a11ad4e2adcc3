/* Linked into the application, this takes the place of a function that CLBlast calls. */
void *clGetCommandQueueInfo;
