/* What expat's own configure would find out. On Windows it knows where to get random numbers. */
#define BYTEORDER 1234
#define XML_CONTEXT_BYTES 1024
#define XML_DTD 1 /* Debian builds with it, and its updates do not compile without */
#define XML_GE 1
#if defined(__wasm__)
#define HAVE_ARC4RANDOM_BUF 1
#elif !defined(_WIN32)
#define HAVE_GETRANDOM 1
#endif
