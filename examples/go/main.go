// This example selects the best tool for a request and calls it, with only the standard library.
//
//	TOOLCRIB_KEY=… go run ./examples/go "look up an order by its id" '{"order_id": "10452"}'
package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net/http"
	"os"
	"time"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("give a request, and the tool's arguments as JSON")
	}
	if err := selectAndCall(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func selectAndCall(query, arguments string) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()

	var selection struct {
		Offered []string `json:"offered"`
	}
	if err := post(ctx, "/v1/select", map[string]any{"query": query, "k": 1}, &selection); err != nil {
		return err
	}
	if len(selection.Offered) == 0 {
		return errors.New("the catalog has no tools")
	}

	// An application would send the selection's tools to a model, which chooses one and its arguments.
	tool := selection.Offered[0]
	var result struct {
		Status  string `json:"status"`
		Content string `json:"content"`
	}
	if err := post(ctx, "/v1/calls", map[string]any{"tool": tool, "arguments": arguments}, &result); err != nil {
		return err
	}
	fmt.Println(tool, result.Status, result.Content)
	return nil
}

func post(ctx context.Context, path string, request, reply any) error {
	body, err := json.Marshal(request)
	if err != nil {
		return err
	}
	server := cmp.Or(os.Getenv("TOOLCRIB_URL"), "http://127.0.0.1:8750")
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, server+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	req.Header.Set("Authorization", "Bearer "+os.Getenv("TOOLCRIB_KEY"))
	req.Header.Set("Content-Type", "application/json")
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode >= http.StatusMultipleChoices {
		var problem struct {
			Detail string `json:"detail"`
		}
		_ = json.NewDecoder(resp.Body).Decode(&problem) // a proxy's error has only its status
		return fmt.Errorf("%s: %s: %s", path, resp.Status, problem.Detail)
	}
	return json.NewDecoder(resp.Body).Decode(reply)
}
