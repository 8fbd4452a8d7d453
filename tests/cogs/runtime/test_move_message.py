from cogs.runtime.move_message import MoveMessage


def test_a_result_without_buttons_comes_after_the_recap_that_it_shares_a_message_with():
    message = MoveMessage("The heroes win.", 1, left_behind="A zombie fell.")
    assert message.without_buttons() == ("", None, "A zombie fell.\nThe heroes win.")
