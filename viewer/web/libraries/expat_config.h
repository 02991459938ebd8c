/* What expat's own configure would find out about WebAssembly. */
#define BYTEORDER 1234
#define HAVE_ARC4RANDOM_BUF 1
#define XML_CONTEXT_BYTES 1024
#define XML_GE 1
