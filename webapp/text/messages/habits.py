"""The name of each habit behind a mistake, and how to be rid of it."""

from webapp.text.language import N_

SENTENCES = {
    "habit_bias_not_updated": N_("Bias not updated"),
    "advice_bias_not_updated": N_(
        "The first entry of W stood still. It is one more weight, whose input is the constant, so every update "
        "moves it too."
    ),
    "habit_fixed_bias_updated": N_("Fixed bias updated"),
    "advice_fixed_bias_updated": N_("Here the first entry of W is fixed. It counts in n, but no update changes it."),
    "habit_error_sign_reversed": N_("Sign of the error reversed"),
    "advice_error_sign_reversed": N_(
        "W moved the opposite way. The error is d − a, desired minus actual: add when the output was too low, and"
        " subtract when it was too high."
    ),
    "habit_rate_left_out": N_("Learning rate left out"),
    "advice_rate_left_out": N_("W moved as if α were 1. Multiply the whole change by α before you add it."),
    "habit_bias_left_out_of_net": N_("Bias left out of n"),
    "advice_bias_left_out_of_net": N_(
        "Your sum lacks its first term. The pattern starts with a constant, so the first entry of W counts in every n."
    ),
    "habit_wrong_side_at_zero": N_("Wrong side at n = 0"),
    "advice_wrong_side_at_zero": N_(
        "Here n is exactly 0, and books differ on that case. Look at how this exercise defines the output at n = 0."
    ),
    "habit_updated_when_right": N_("Updated without a mistake"),
    "advice_updated_when_right": N_(
        "The rule learns from mistakes alone. When the output is the desired one, copy W as it is."
    ),
    "habit_stale_weights": N_("Old weights used"),
    "advice_stale_weights": N_(
        "That comes from an earlier W. Each step starts from the W that the step just before it left."
    ),
    "habit_wrong_coding": N_("0/1 and −1/+1 mixed up"),
    "advice_wrong_coding": N_(
        "That belongs to the other coding. With outputs 0 and 1, d − a is ±1 on a mistake; with −1 and +1 it is ±2."
    ),
    "habit_stopped_early": N_("Stopped too soon"),
    "advice_stopped_early": N_(
        "Training ends only at the end of an epoch, and one with a mistake calls for another: the new W has yet "
        "to be tried on every pattern."
    ),
    "habit_arithmetic": N_("A slip in the arithmetic"),
    "advice_arithmetic": N_("Work it again one term at a time, and watch the signs."),
    "habit_wrong_winner": N_("Wrong winner"),
    "advice_wrong_winner": N_("The largest φ wins, sign included: −1 beats −3. A tie goes to the earliest class."),
    "habit_winner_not_weakened": N_("Wrong winner not anti-reinforced"),
    "advice_winner_not_weakened": N_("A mistake changes two subnets. The one that won wrongly loses α·p."),
    "habit_teacher_not_reinforced": N_("Desired class not reinforced"),
    "advice_teacher_not_reinforced": N_("A mistake changes two subnets. The one that should have won gains α·p."),
    "habit_bystander_changed": N_("A third subnet changed"),
    "advice_bystander_changed": N_(
        "Only the desired class and the winner change. Every other subnet keeps its weights."
    ),
    "habit_sides_swapped": N_("Sides swapped"),
    "advice_sides_swapped": N_(
        "The line is good, but its sides are swapped. The output is 1 on the side to which (w₁, w₂) points; "
        "changing every sign of W turns it round."
    ),
    "habit_bias_sign_reversed": N_("Sign of the bias reversed"),
    "advice_bias_sign_reversed": N_(
        "This would work with the opposite sign of b. On the line b + w₁·p₁ + w₂·p₂ = 0, so w₁·p₁ + w₂·p₂ equals −b."
    ),
    "habit_axes_swapped": N_("p₁ and p₂ swapped"),
    "advice_axes_swapped": N_(
        "This would work with the inputs the other way round. w₁ goes with p₁, the horizontal axis, and w₂ with p₂."
    ),
    "habit_line_misplaced": N_("Line in the wrong place"),
    "advice_line_misplaced": N_(
        "The line is where n = 0. Put each point into b + w₁·p₁ + w₂·p₂ to see on which side it falls."
    ),
    "habit_wrong_rows_picked": N_("Wrong patterns picked"),
    "advice_wrong_rows_picked": N_("Go through the patterns one by one, with the picture beside you."),
    "habit_wrong_verdict": N_("Separability misjudged"),
    "advice_wrong_verdict": N_(
        "Imagine a rubber band round each class. A line separates them exactly when the two shapes do not touch."
    ),
    "habit_hidden_lines_misplaced": N_("Hidden lines in the wrong place"),
    "advice_hidden_lines_misplaced": N_(
        "Mend the hidden neurons first: their two lines must cut the plane so that one output neuron can join the"
        " pieces of class 1."
    ),
    "habit_output_neuron_miswired": N_("Output neuron wired wrongly"),
    "advice_output_neuron_miswired": N_(
        "Your two hidden lines will do. The output neuron sees only h₁ and h₂, so treat it as a gate on those two."
    ),
}
