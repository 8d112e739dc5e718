"""Sentences about accounts, courses, rosters, assignments and answers."""

from webapp.text.language import N_, Nn_

SENTENCES = {
    "field_empty": N_("Fill this in."),
    "field_too_long": N_("This is too long: the limit is %(limit)s characters."),
    "field_not_an_option": N_("Choose one from the list."),
    "field_count_range": N_("Type a whole number from 1 to %(most)s."),
    "field_points_range": N_("Type a number from 0 to %(most)s, with at most two decimals."),
    "field_not_a_time": N_("Type a date and a time, such as 2030-03-15 18:00."),
    "field_time_skipped": N_("This time does not exist in %(zone)s, because the clocks go forward then."),
    "password_length": N_("A password needs from %(shortest)s to %(longest)s characters."),
    "login_taken": N_("Another instructor has this user name. Choose another."),
    "ticket_spent": N_("This link has been used, has expired or was not copied whole."),
    "wrong_login_or_password": N_("The user name or the password is wrong."),
    "wrong_password": N_("This is not your current password."),
    "too_many_passwords": N_(
        "Too many wrong passwords. Wait %(minutes)s minutes, or use a browser in which you have signed in before."
    ),
    "no_such_instructor": N_("No instructor has this user name. These exist: %(logins)s"),
    "exam_is_on": Nn_(
        "The lab is closed for an exam. It opens again in %(count)s minute.",
        "The lab is closed for an exam. It opens again in %(count)s minutes.",
    ),
    "type_the_course_name": N_("This is not the course’s name. Nothing was deleted."),
    "no_such_join_code": N_("No course has this code. Check it with your instructor."),
    "no_such_personal_code": N_(
        "This is nobody’s personal code. It has 12 letters and digits; the course’s code has 8."
    ),
    "course_not_joinable": N_("This course is not taking new students. Ask your instructor."),
    "course_full": N_("A course can have at most %(limit)s students."),
    "number_not_on_roster": N_(
        "This number is not on the course’s roster. Check it, or ask your instructor to add you."
    ),
    "number_has_joined": N_(
        "Somebody has already joined with this number. If it was you, sign in with your personal code. "
        "If you have lost it, or it was not you, ask your instructor for a new one."
    ),
    "number_belongs_to": N_("%(name)s already has this number."),
    "roster_missing": N_("Choose a file, or paste the rows."),
    "roster_needs_headings": N_(
        "It is not clear which columns hold the names and the student numbers. "
        "Head them “Name” and “Student number”, with a student in each row below."
    ),
    "roster_number_rounded": N_(
        "The spreadsheet has rounded the number of %(name)s to %(number)s. Format that column as text, "
        "or upload the workbook itself."
    ),
    "roster_number_twice": N_("%(first)s and %(second)s both have the number %(number)s. Nothing was imported."),
    "roster_imported": Nn_("Read %(count)s student (new: %(new)s).", "Read %(count)s students (new: %(new)s)."),
    "roster_number_column": N_("To join, students type what is in the column “%(column)s”."),
    "roster_number_guessed": N_("No headings were recognised, so column %(column)s was taken for the student number."),
    "roster_rows_left_out": Nn_(
        "%(count)s row without a name or a number was left out: %(rows)s",
        "%(count)s rows without a name or a number were left out, among them: %(rows)s",
    ),
    "too_many_saved_runs": N_("You can keep %(limit)s runs. Remove one first."),
    "question_open": N_("Open question"),
    "question_run": N_("Work the instructor’s run by hand"),
    "question_varied_run": N_("Work the instructor’s table by hand, from weights of your own"),
    "due_before_opening": N_("The due time must come after the opening time."),
    "solutions_before_due": N_("Solutions can show only at or after a due time."),
    "assignment_has_no_questions": N_("Add a question before you publish."),
    "too_many_questions": N_("An assignment can have at most %(limit)s questions."),
    "question_is_answered": N_("Students have answered this question, so it cannot be deleted. Void it instead."),
    "question_voided": N_("This question has been voided, and counts for nobody."),
    "assignment_closed": N_("This assignment is closed. What reached the server in time counts."),
    "no_attempts_left": N_("You have used all your attempts at this question."),
    "answer_empty": N_("There is no answer to submit yet. No attempt was used."),
    "answer_unreadable": N_("Some cells cannot be read. No attempt was used."),
    "answer_too_long": N_("This answer is too long to be saved."),
    "answered_again": N_("The student has answered again. Read the new answer, then save the mark."),
    "extension_not_later": N_("Give a time later than the class’s due time."),
}
