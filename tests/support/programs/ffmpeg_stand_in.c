/* Stands in for ffmpeg.exe, which Debian does not have. In the working folder it lists its arguments in
 * `arguments.txt`, keeps its input as `frames.raw`, and gives `prepared.webm` as the video. */
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <string.h>

static int copy(FILE *from, const char *path) {
    static char chunk[65536];
    FILE *to = fopen(path, "wb");
    if (!from || !to) return 1;
    for (size_t count; (count = fread(chunk, 1, sizeof chunk, from)) > 0;) fwrite(chunk, 1, count, to);
    return fclose(to) != 0;
}

int main(int count, char **words) {
    FILE *list = fopen("arguments.txt", "wb");
    for (int i = 1; list && i < count; i++) fprintf(list, "%s\n", words[i]);
    if (list) fclose(list);
    _setmode(_fileno(stdin), _O_BINARY);
    if (copy(stdin, "frames.raw") == 0 &&
        copy(fopen("prepared.webm", "rb"), words[count - 1] + strlen("file:")) == 0)
        return 0;
    fputs("nothing was prepared\n", stderr);
    return 1;
}
