/* Goes ahead of each of SDL's files. On Windows it leaves a window that shows pixels from memory, and
 * elsewhere only surfaces. */

/* Without its table of every function, only what is used gets linked, and no other SDL can be swapped in. */
#define DYNAPI_NEEDS_DLOPEN 1

#ifndef _WIN32
#define _GNU_SOURCE 1
#define STDC_HEADERS 1
#define HAVE_STDIO_H 1
#define HAVE_MATH_H 1
#define HAVE_MALLOC 1
#define HAVE_MEMCPY 1
#define HAVE_MEMSET 1
#define HAVE_LIBC 1
#endif

#include <SDL_config.h>

#define SDL_AUDIO_DISABLED 1
#define SDL_HAPTIC_DISABLED 1
#define SDL_HIDAPI_DISABLED 1
#define SDL_JOYSTICK_DISABLED 1
#define SDL_SENSOR_DISABLED 1
#undef SDL_VIDEO_OPENGL
#undef SDL_VIDEO_OPENGL_EGL
#undef SDL_VIDEO_OPENGL_ES2
#undef SDL_VIDEO_OPENGL_WGL
#undef SDL_VIDEO_RENDER_D3D
#undef SDL_VIDEO_RENDER_D3D11
#undef SDL_VIDEO_RENDER_D3D12
#undef SDL_VIDEO_RENDER_OGL
#undef SDL_VIDEO_RENDER_OGL_ES2
#undef SDL_VIDEO_VULKAN
