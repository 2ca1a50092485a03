package review

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

// A Model answers one request. It is called from several goroutines.
type Model func(context.Context, Request) (Reply, error)

// A Reply is a model's answer.
type Reply struct {
	Text string
	Tokens
}

// Tokens counts what was sent and received.
type Tokens struct {
	In, Out int
	// Estimated is set where the back end gave no count.
	Estimated bool
}

func (t Tokens) String() string {
	text := fmt.Sprintf("tokens: %d in, %d out", t.In, t.Out)
	if t.Estimated {
		text += " (estimated)"
	}
	return text
}

// A Failure is a back end's error with what it knows about trying again.
// Any other error is retried after the usual pause.
type Failure struct {
	Reason string
	// Final is set where the same request would fail again.
	Final bool
	// Wait is how long the server asked to be left alone.
	Wait time.Duration
}

func (f *Failure) Error() string { return f.Reason }

const (
	firstPause = 500 * time.Millisecond
	// longestPause bounds what a server can ask for.
	longestPause = time.Minute
	// giveUpAfter is how many requests in a row may fail, retries and all,
	// before the back end is taken to be down.
	giveUpAfter = 12
)

// An asker puts requests to a model, with bounded retries.
type asker struct {
	model   Model
	timeout time.Duration
	retries int

	mu        sync.Mutex
	tokens    Tokens
	failures  int // in a row
	lastError error
}

// ask returns the claims of the first usable answer.
func (a *asker) ask(ctx context.Context, request Request) ([]claim, error) {
	if err := a.down(); err != nil {
		return nil, err
	}
	claims, err := a.retry(ctx, request)
	a.mu.Lock()
	defer a.mu.Unlock()
	if err == nil {
		a.failures = 0
		return claims, nil
	}
	a.failures++
	a.lastError = err
	return nil, err
}

func (a *asker) down() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.failures < giveUpAfter {
		return nil
	}
	return fmt.Errorf("not asked, after %d failures in a row: %w", giveUpAfter, a.lastError)
}

func (a *asker) retry(ctx context.Context, request Request) ([]claim, error) {
	pause := firstPause
	for attempt := 1; ; attempt++ {
		claims, err := a.try(ctx, request)
		if err == nil {
			return claims, nil
		}
		failure, known := errors.AsType[*Failure](err)
		if !known {
			failure = &Failure{}
		}
		if failure.Final || attempt > a.retries {
			if attempt > 1 {
				err = fmt.Errorf("%w (%d attempts)", err, attempt)
			}
			return nil, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(min(max(pause, failure.Wait), longestPause)):
		}
		pause = min(2*pause, longestPause)
	}
}

func (a *asker) try(ctx context.Context, request Request) ([]claim, error) {
	ctx, cancel := context.WithTimeout(ctx, a.timeout)
	defer cancel()
	reply, err := a.model(ctx, request)
	if err == nil && reply.In == 0 {
		reply.Tokens = Tokens{In: request.Tokens(), Out: estimateTokens(reply.Text), Estimated: true}
	}
	a.mu.Lock()
	a.tokens.Estimated = a.tokens.Estimated || reply.Estimated
	a.tokens.In += reply.In
	a.tokens.Out += reply.Out
	a.mu.Unlock()
	switch {
	case err == nil:
		return parseAnswer(reply.Text)
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return nil, fmt.Errorf("no answer within %s", a.timeout)
	default:
		return nil, err
	}
}
