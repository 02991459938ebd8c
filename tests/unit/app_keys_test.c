#include "tests/support/scratch_folder.h"
#include "tests/support/testing.h"
#include "viewer/desk/keys.h"
#include "viewer/widgets/text_field.h"

TEST(the_manual_lists_every_key_as_the_table_has_it) {
    char *manual = scratch_read("docs/viewing.md");
    for (size_t i = 0; i < key_row_count(); i++) {
        char line[200];
        text_format(line, sizeof line, "| %s | %s |", key_row(i)->keys ? key_row(i)->keys : "",
                    key_row(i)->does);
        if (key_row(i)->keys && !strstr(manual, line)) fail_msg("docs/viewing.md lacks the row %s", line);
    }
    free(manual);
}

TEST(every_action_has_a_key_that_reaches_it) {
    bool reached[ACTION_COUNT] = {[ACTION_NONE] = true};
    for (size_t i = 0; i < key_row_count(); i++) {
        for (size_t b = 0; b < ROW_MOST_BINDINGS; b++)
            reached[key_action(key_row(i)->bindings[b].key)] = true;
    }
    for (Action action = 0; action < ACTION_COUNT; action++) assert_true(reached[action]);
}

static void press(TextField *field, int32_t code, bool control) {
    assert_true(text_field_key(field, (Key){code, control, false}));
}

TEST(a_text_field_edits_by_whole_characters_and_words) {
    TextField field = {0};
    text_field_insert(&field, "too\n玩家 much");
    press(&field, KEY_BACKSPACE, true);
    press(&field, KEY_LEFT, false);
    press(&field, KEY_BACKSPACE, false);
    text_field_insert(&field, "é");
    assert_string_equal(field.text, "too 玩é ");
    press(&field, KEY_HOME, false);
    press(&field, KEY_DELETE, false);
    assert_string_equal(field.text, "oo 玩é ");
    press(&field, 'a', true);
    text_field_insert(&field, "new");
    assert_string_equal(field.text, "new");
}

TEST(a_full_text_field_takes_no_half_character) {
    TextField field = {0};
    for (int i = 0; i < 3000; i++) text_field_insert(&field, "é");
    assert_int_equal(strlen(field.text), sizeof field.text - 2);
}

TEST(tips_name_cmd_on_a_mac) {
    Gui gui = {.has_command_key = true};
    gui_tip(&gui, (Rect){0}, "Undo (Ctrl+Z), redo (Ctrl+Y)");
    assert_string_equal(gui.tip, "Undo (Cmd+Z), redo (Cmd+Y)");
    gui.has_command_key = false;
    gui_tip(&gui, (Rect){0}, "Undo (Ctrl+Z)");
    assert_string_equal(gui.tip, "Undo (Ctrl+Z)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_manual_lists_every_key_as_the_table_has_it),
        cmocka_unit_test(every_action_has_a_key_that_reaches_it),
        cmocka_unit_test(a_text_field_edits_by_whole_characters_and_words),
        cmocka_unit_test(a_full_text_field_takes_no_half_character),
        cmocka_unit_test(tips_name_cmd_on_a_mac),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
