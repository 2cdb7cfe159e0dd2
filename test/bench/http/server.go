// The twin of docs/examples/http-server.scm: the same limits and answers, with a goroutine for each
// connection. It parses for itself, as that does, and so does less work than net/http would.
package main

import (
	"bufio"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"strconv"
	"strings"
	"time"
)

const (
	patience        = 30 * time.Second
	mostConnections = 2000
	longestHead     = 8192
	longestBody     = 65536
)

// It holds an item for each open connection, and one for the next.
var places = make(chan struct{}, mostConnections)

// The status for a request that is refused.
type refusal string

func (status refusal) Error() string { return string(status) }

const badRequest = refusal("400 Bad Request")

type client struct {
	socket   *net.TCPConn
	input    *bufio.Reader
	headRoom int
}

type request struct {
	method, target string
	keepAlive      bool
	body           []byte
}

func (c *client) nextLine() (string, error) {
	line, err := c.input.ReadSlice('\n')
	c.headRoom -= len(line)
	if c.headRoom < 0 || err == bufio.ErrBufferFull {
		return "", refusal("431 Request Header Fields Too Large")
	}
	return strings.TrimRight(string(line), "\r\n"), err
}

func (c *client) readHeaders() (map[string]string, error) {
	headers := map[string]string{}
	for {
		line, err := c.nextLine()
		if err != nil || line == "" {
			return headers, err
		}
		name, value, hasColon := strings.Cut(line, ":")
		name = strings.ToLower(name)
		_, isRepeated := headers[name]
		if !hasColon || strings.ContainsAny(name, " \t") || (isRepeated && name == "content-length") {
			return nil, badRequest
		}
		headers[name] = strings.TrimSpace(value)
	}
}

func (c *client) readBody(headers map[string]string) ([]byte, error) {
	if _, isEncoded := headers["transfer-encoding"]; isEncoded {
		return nil, refusal("501 Not Implemented")
	}
	digits, hasBody := headers["content-length"]
	if !hasBody {
		return nil, nil
	}
	size, err := strconv.ParseUint(digits, 10, 64)
	if err != nil {
		return nil, badRequest
	}
	if size > longestBody {
		return nil, refusal("413 Content Too Large")
	}
	body := make([]byte, size)
	_, err = io.ReadFull(c.input, body)
	return body, err
}

func (c *client) readRequest() (request, error) {
	line, err := c.nextLine()
	if err != nil {
		return request{}, err
	}
	words := strings.Split(line, " ")
	if len(words) != 3 || (words[2] != "HTTP/1.0" && words[2] != "HTTP/1.1") {
		return request{}, badRequest
	}
	headers, err := c.readHeaders()
	if err != nil {
		return request{}, err
	}
	keepAlive := words[2] == "HTTP/1.1" && !strings.EqualFold(headers["connection"], "close")
	body, err := c.readBody(headers)
	return request{words[0], words[1], keepAlive, body}, err
}

func route(r request) (status string, body []byte) {
	switch {
	case r.method == "GET" && r.target == "/":
		return "200 OK", []byte("Hello, world!\n")
	case r.method == "GET" && r.target == "/connections":
		return "200 OK", []byte(strconv.Itoa(len(places)-1) + "\n")
	case r.method == "POST" && r.target == "/echo":
		return "200 OK", r.body
	}
	return "404 Not Found", nil
}

func (c *client) answer(status string, body []byte, keepAlive bool) error {
	closing := "Connection: close\r\n"
	if keepAlive {
		closing = ""
	}
	head := "HTTP/1.1 " + status + "\r\nContent-Type: text/plain; charset=utf-8\r\n" +
		"Content-Length: " + strconv.Itoa(len(body)) + "\r\n" + closing + "\r\n"
	c.socket.SetWriteDeadline(time.Now().Add(patience))
	_, err := c.socket.Write(append([]byte(head), body...))
	return err
}

func (c *client) answerRequests() error {
	for {
		c.socket.SetReadDeadline(time.Now().Add(patience))
		c.headRoom = longestHead
		r, err := c.readRequest()
		if err != nil {
			return err
		}
		status, body := route(r)
		if err := c.answer(status, body, r.keepAlive); err != nil || !r.keepAlive {
			return err
		}
	}
}

func serve(socket *net.TCPConn) {
	c := client{socket: socket, input: bufio.NewReaderSize(socket, longestHead)}
	err := c.answerRequests()
	if status, isRefused := err.(refusal); isRefused {
		err = c.answer(string(status), nil, false)
	}
	if err == nil {
		socket.CloseWrite()
		io.Copy(io.Discard, socket)
	}
	socket.Close()
	<-places
}

func main() {
	listener, err := net.Listen("tcp", "127.0.0.1:"+os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("listening on http://%s/\n", listener.Addr())
	for {
		places <- struct{}{}
		socket, err := listener.Accept()
		if err != nil {
			log.Print(err)
			<-places
			time.Sleep(100 * time.Millisecond)
			continue
		}
		go serve(socket.(*net.TCPConn))
	}
}
