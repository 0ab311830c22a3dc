import pytest
import torch
from tiny import hold_states, picture, record_passes

from spatime_ros.model.build import untrained_model
from spatime_ros.stream.engine import Engine
from spatime_ros.stream.question import ErrorCode, Question, State, StreamError

QUESTIONS = [
    Question("How far will we move?", ask_round=0),
    Question("Which way?", ("left", "right"), ask_round=2),
    Question("What is on the table in the corner?", ask_round=2),
    Question("Why?", ask_round=5),
]


def run(engine, passes, questions, seeds):
    """The hidden states of each round, run by run."""
    engine.reset()
    passes.clear()
    for question in questions:
        engine.ask(question)
    for number, seed in enumerate(seeds):
        engine.step(number, picture(seed))
    return list(passes)


def test_a_frame_changes_nothing_before_it(model):
    hold_states(model)
    engine, passes = Engine(model), record_passes(model)
    first, second = (
        run(engine, passes, QUESTIONS[:2], seeds) for seeds in ([0, 1, 2, 3, 4], [0, 1, 2, 9, 4])
    )
    same = [torch.equal(torch.cat(a), torch.cat(b)) for a, b in zip(first, second, strict=True)]
    assert same == [True, True, True, False, False]


def test_each_open_question_gets_the_logits_that_it_gets_alone(model, attention):
    hold_states(model)
    engine, passes = Engine(model), record_passes(model)
    together = run(engine, passes, QUESTIONS, range(8))
    assert len(together) == 8
    for place, question in enumerate(QUESTIONS, start=1):
        alone = run(engine, passes, [question], range(8))
        for number in range(question.ask_round, 8):
            logits = [model.backbone.logits(hidden) for hidden in (together[number][place], alone[number][1])]
            torch.testing.assert_close(*logits, atol=1e-4, rtol=0)


def test_answers_are_written_together_and_equal_those_written_alone(model):
    hold_states(model)[2] = 2e3
    engine, passes = Engine(model, answer_tokens=5), record_passes(model)

    def answers(questions):
        engine.reset()
        tickets = [engine.ask(Question(question.prompt)) for question in questions]
        results = engine.step(0, picture(0)).results
        return [results[ticket].answer for ticket in tickets]

    together = answers(QUESTIONS)
    assert len(passes) <= 1 + 5
    assert len(set(together)) > 1
    assert together == [answers([question])[0] for question in QUESTIONS]


def test_states_come_from_the_models_own_logits(model):
    engine, passes = Engine(model, answer_tokens=1), record_passes(model)
    ticket = engine.ask(Question("How far will we move by 9 s?"))
    feedback = engine.step(0, picture(0)).feedback[ticket]
    logits = model.backbone.logits(passes[0][1])[-1, model.backbone.state_ids]
    assert feedback.probabilities == pytest.approx(logits.softmax(dim=0).tolist(), abs=1e-5)
    assert feedback.state == logits.argmax()


def test_a_timeout_fails_or_forces_an_answer(model):
    hold_states(model)
    engine = Engine(model, answer_tokens=3)
    strict, charitable = (
        engine.ask(Question("When?", timeout=2, answer_on_timeout=b)) for b in (False, True)
    )
    reports = [engine.step(number, picture(number)) for number in (4, 5, 6)]
    assert [len(report.results) for report in reports] == [0, 0, 2]
    results = reports[-1].results
    assert (results[strict].error_code, results[strict].answer_round) == (ErrorCode.TIMEOUT, -1)
    assert (results[charitable].error_code, results[charitable].answer_round) == (ErrorCode.NONE, 6)
    assert results[charitable].forced


def test_an_untrained_model_follows_the_clock_rule(config):
    model = untrained_model(config)
    assert model.geometry is None
    engine = Engine(model, answer_tokens=3)
    texts = ["How far between 1 s and 3.9 s?", "How far by 2 s?", "What is this?"]
    tickets = [engine.ask(Question(text, ask_round=1)) for text in texts]
    reports = [engine.step(number, picture(number)) for number in (0, 1, 3)]  # round 2 is lost
    states = [[report.feedback[t].state for report in reports if t in report.feedback] for t in tickets]
    assert states == [[State.STANDBY, State.RESPONSE], [State.STANDBY, State.RESPONSE], [State.RESPONSE]]


@pytest.mark.parametrize(
    ("question", "code"),
    [
        (Question("Why?", ask_round=3), ErrorCode.ASK_TIME_PASSED),
        (Question("7" * 600), ErrorCode.QUESTION_TOO_LONG),
    ],
)
def test_refusals_have_a_code(model, question, code):
    engine = Engine(model)
    engine.step(3, picture(0))
    with pytest.raises(StreamError) as refusal:
        engine.ask(question)
    assert refusal.value.code == code


def test_overflow_is_an_error_and_not_silence(model):
    hold_states(model)[0] = torch.inf
    engine = Engine(model)
    engine.ask(Question("Why?"))
    with pytest.raises(StreamError, match="overflowed"):
        engine.step(0, picture(0))
