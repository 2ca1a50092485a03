package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"prevent/engine/review"
)

// A chat is an OpenAI-compatible Chat Completions endpoint.
type chat struct {
	service openai.ChatCompletionService
	model   string
	key     string
}

// newChat builds the one service it needs, not the SDK's whole client, which
// would fall back to a default endpoint.
func newChat(baseURL, key, model string) (*chat, error) {
	if u, err := url.Parse(baseURL); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, errors.New("OPENAI_BASE_URL: not an http or https URL, such as http://localhost:11434/v1")
	}
	options := []option.RequestOption{option.WithBaseURL(baseURL), option.WithMaxRetries(0)}
	if key != "" {
		options = append(options, option.WithAPIKey(key))
	}
	return &chat{service: openai.NewChatCompletionService(options...), model: model, key: key}, nil
}

func (c *chat) answer(ctx context.Context, request review.Request) (review.Reply, error) {
	completion, err := c.service.New(ctx, openai.ChatCompletionNewParams{
		Model: c.model,
		Messages: []openai.ChatCompletionMessageParamUnion{
			openai.SystemMessage(request.System),
			openai.UserMessage(request.User),
		},
	})
	if err != nil {
		return review.Reply{}, c.explain(err)
	}
	if completion == nil || len(completion.Choices) == 0 {
		return review.Reply{}, errors.New("the endpoint's reply holds no answer")
	}
	choice, usage := completion.Choices[0], completion.Usage
	reply := review.Reply{
		Text:   choice.Message.Content,
		Tokens: review.Tokens{In: int(usage.PromptTokens), Out: int(usage.CompletionTokens)},
	}
	switch {
	case choice.Message.Refusal != "" || choice.FinishReason == "content_filter":
		return reply, errors.New("the model refused")
	case choice.FinishReason == "length":
		return reply, errors.New("the answer was cut off at the model's length limit")
	}
	return reply, nil
}

// explain words an error without the URL or the key, since it ends up in reports.
func (c *chat) explain(err error) error {
	if transport, ok := errors.AsType[*url.Error](err); ok {
		return fmt.Errorf("the endpoint cannot be reached: %w", transport.Err)
	}
	refused, ok := errors.AsType[*openai.Error](err)
	if !ok {
		return errors.New("the endpoint's reply is not a chat completion")
	}
	status := refused.StatusCode
	detail := cmp.Or(refused.Message, http.StatusText(status))
	if c.key != "" {
		detail = strings.ReplaceAll(detail, c.key, "…")
	}
	failure := &review.Failure{
		Reason: fmt.Sprintf("HTTP %d: %s", status, detail),
		Final:  status < 500 && status != http.StatusTooManyRequests && status != http.StatusRequestTimeout,
		Wait:   retryAfter(refused.Response.Header.Get("Retry-After")),
	}
	if status == http.StatusTooManyRequests {
		failure.Reason = "rate limited, " + failure.Reason
	}
	return failure
}

// retryAfter reads the header's two forms, seconds and a date.
func retryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseUint(header, 10, 31); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(header); err == nil {
		return time.Until(date)
	}
	return 0
}
