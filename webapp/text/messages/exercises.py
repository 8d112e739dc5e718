"""Sentences about the kinds of exercise."""

from webapp.text.language import N_, Nn_

SENTENCES = {
    "exercise_from_later_release": N_("This exercise was made by a later release. Update the server to open it."),
    "exercise_trace": N_("Work the trace by hand"),
    "exercise_trace_summary": N_("Train one neuron step by step, and decide when to stop."),
    "exercise_weights": N_("Find the weights"),
    "exercise_weights_summary": N_("Choose any W that gets a gate or a set of points right."),
    "exercise_line": N_("Draw the line"),
    "exercise_line_summary": N_("Given W, draw its boundary and pick the patterns that it gets wrong."),
    "exercise_separable": N_("Is it separable?"),
    "exercise_separable_summary": N_("Give a line, or pick the patterns that rule out every line."),
    "exercise_classes": N_("Three classes by hand"),
    "exercise_classes_summary": N_("Find the winning subnet, then reinforce and anti-reinforce."),
    "exercise_wiring": N_("Wire three neurons"),
    "exercise_wiring_summary": N_("Solve XOR, or a region that no single line can cut out."),
    "point_worked": N_("%(name)s = %(point)s: n = %(net)s, so a = %(output)s, and d = %(desired)s."),
    "weights_fit": N_("W = %(weights)s gives every pattern its desired output."),
    "weights_miss": Nn_(
        "This W misclassifies %(count)s pattern: %(names)s.", "This W misclassifies %(count)s patterns: %(names)s."
    ),
    "weights_hint": N_(
        "(w₁, w₂) is at right angles to the line and points to class 1. Try %(direction)s: work w₁·p₁ + w₂·p₂ for"
        " every pattern, and put −b between the values of the two classes."
    ),
    "weights_solution": N_("Many weights fit, such as W = %(weights)s. Check it on each pattern."),
    "line_needs_two_points": N_("A line needs two different points."),
    "line_right": N_("Your line is right: n = 0 at both of your points."),
    "line_point_off": N_("Your point %(point)s is not on the line: there n = %(net)s, not 0."),
    "line_picks_right": N_("You picked exactly the misclassified patterns."),
    "line_pick_needless": N_("You picked %(name)s, but W gets it right."),
    "line_pick_missing": N_("You did not pick %(name)s, but W gets it wrong."),
    "line_hint": N_(
        "The line is %(equation)s. Choose a value of p₁ and solve for p₂, twice. A pattern is misclassified when "
        "its a is not its d."
    ),
    "line_solution": N_("The line is %(equation)s, which passes through %(first)s and %(second)s."),
    "verdict_not_chosen": N_("Choose yes or no."),
    "conflict_size": N_("Pick at least 2 patterns and at most %(most)s."),
    "conflict_right": N_("No line separates %(names)s, so none separates the whole set."),
    "conflict_separable": N_("%(names)s do not conflict: W = %(weights)s gets them all right."),
    "conflict_advice": N_(
        "Patterns conflict when a segment of one class crosses a segment of the other, or when a point lies "
        "between points of the other class."
    ),
    "separable_solution": N_("It is separable, for example by W = %(weights)s. Check it on each pattern."),
    "conflict_solution": N_("It is not separable: %(names)s conflict."),
    "conflict_meeting": N_(
        "The point %(point)s is %(high)s, a mixture of class 1, so any W that fits has n ≥ 0 there. It is also "
        "%(low)s, a mixture of class 0, so n < 0 there. No W can do both."
    ),
    "wiring_right": N_("Your network gives every pattern its desired output."),
    "wiring_misses": Nn_(
        "Your network misclassifies %(count)s pattern: %(names)s.",
        "Your network misclassifies %(count)s patterns: %(names)s.",
    ),
    "wiring_point_worked": N_(
        "%(name)s = %(point)s: the hidden net inputs are %(nets)s, so h = %(hidden)s. The output neuron has n = "
        "%(net)s, so a = %(output)s, and d = %(desired)s."
    ),
    "wiring_hint": N_(
        "Two lines fence in the patterns of class %(inside)s. Give one line to each hidden neuron, firing on the "
        "inner side. The output neuron then only has to notice whether h₁ and h₂ are both 1."
    ),
    "wiring_solution": N_(
        "Many networks fit. The hidden neurons %(first)s and %(second)s both fire only on class %(inside)s, and "
        "the output neuron %(last)s gives %(inside)s only when both do."
    ),
    "class_number_expected": N_("Give the number of a class, from 1 to %(last)s."),
    "classes_wrong_net": N_("At step %(step)s you wrote φ%(neuron)s = %(wrote)s, but φ%(neuron)s = %(net)s."),
    "classes_wrong_winner": N_(
        "At step %(step)s you chose class %(wrote)s, but with your φ = %(nets)s class %(winner)s wins."
    ),
    "classes_wrong_update": N_("At step %(step)s you wrote W%(neuron)s = %(wrote)s, but W%(neuron)s = %(update)s."),
    "classes_unfinished": N_("Up to step %(step)s nothing is wrong. Go on with the other patterns."),
    "classes_right": N_("Every winner and every update is right."),
    "classes_hint": N_(
        "Work one φ for each subnet. If the largest is not that of the desired class, two subnets change. The "
        "first step goes like this."
    ),
    "classes_step_nets": N_("Step %(step)s: %(nets)s."),
    "classes_step_updates": N_("Class %(winner)s wins, but d = %(desired)s, so %(updates)s."),
    "classes_step_keeps": N_("Class %(winner)s wins, as desired, so nothing changes."),
}
