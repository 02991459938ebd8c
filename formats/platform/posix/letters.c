#include "formats/platform/platform.h"

#include <unicase.h>
#include <uninorm.h>

uint32_t platform_fold_letter(uint32_t letter) {
    return uc_tolower(uc_toupper(letter));
}

uint32_t platform_compose(uint32_t letter, uint32_t accent) {
    return uc_composition(letter, accent);
}
