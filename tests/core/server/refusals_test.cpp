#include "tests/support/server/thread_server.h"
#include "tests/support/testing.h"

#include <QNetworkProxy>
#include <QTcpSocket>

#include <random>

namespace idemlab::live {

using namespace testing;

class RefusalsTest : public QObject {
    Q_OBJECT

    static inline const QByteArray head =
        "POST /api/v1/charges HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n";
    std::optional<ThreadServer> server_;

    static QByteArray post(const QByteArray& body, const QByteArray& headers = "Idempotency-Key: k\r\n") {
        return head + headers + "Content-Length: " + QByteArray::number(body.size()) + "\r\n\r\n" + body;
    }

    static std::unique_ptr<QTcpSocket> connectTo(const ApiClient& server, const QByteArray& bytes) {
        auto socket = std::make_unique<QTcpSocket>();
        socket->setProxy(QNetworkProxy::NoProxy);
        socket->connectToHost(QHostAddress::LocalHost, static_cast<quint16>(server.port));
        socket->waitForConnected();
        socket->write(bytes);
        socket->flush();
        return socket;
    }

    static QByteArray readToEnd(QTcpSocket& socket) {
        return socket.waitForDisconnected() || socket.bytesAvailable() > 0 ? socket.readAll() : "still open";
    }

    [[nodiscard]] QByteArray exchange(const QByteArray& bytes) const {
        return readToEnd(*connectTo(*server_, bytes));
    }

private Q_SLOTS:
    void initTestCase() { server_.emplace(); }
    void cleanupTestCase() { server_.reset(); }

    void aBadRequestIsRefusedClearlyAndTheServerGoesOn_data() {
        QTest::addColumn<QByteArray>("request");
        QTest::addColumn<int>("status");
        QTest::addColumn<QByteArray>("says");
        const auto row = [](const char* name, const QByteArray& request, int status, const QByteArray& says) {
            QTest::newRow(name) << request << status << says;
        };
        const QByteArray chunked = head + "Transfer-Encoding: chunked\r\n\r\n";
        row("not HTTP", "\x16\x03\x01 hello\r\n\r\n", 400, "not a valid HTTP");
        row("no host", "GET /api/v1/charges HTTP/1.1\r\n\r\n", 400, "Host");
        row("two lengths", post("{}", "Content-Length: 1\r\n"), 400, "not a valid HTTP");
        row("length and chunks", post("{}", "Transfer-Encoding: chunked\r\n"), 400, "not a valid HTTP");
        row("bad chunk", chunked + "zz\r\n", 400, "not a valid HTTP");
        row("large body", post(QByteArray((1 << 20) + 1, ' ')), 413, "1 MiB");
        row("large chunk", chunked + "100001\r\n" + QByteArray((1 << 20) + 1, ' '), 413, "1 MiB");
        row("large header", post("{}", "X: " + QByteArray(17000, 'x') + "\r\n"), 431, "16 KiB");
        row("many headers", post("{}", QByteArray("X: y\r\n").repeated(3000)), 431, "16 KiB");
        row("endless header", head + "X: " + QByteArray(40000, 'x'), 431, "16 KiB");
        row("broken JSON", post("{\n\"amount\": }"), 400, "line 2");
        row("deep JSON", post("{\"a\":" + QByteArray(64, '[') + QByteArray(64, ']') + "}"), 400,
            "deeper than 64");
        row("duplicate member", post(R"({"amount":1,"amount":2})"), 400, "twice");
        row("a form", post("amount=5"), 400, "forms go to /v1");
        row("a list", post("[1]"), 400, "JSON object");
        row("empty key", post("{}", "Idempotency-Key:\r\n"), 400, "1 to 255");
        row("open quote", post("{}", "Idempotency-Key: \"k\r\n"), 400, "closing quote");
        row("two keys", post("{}", "Idempotency-Key: a\r\nIdempotency-Key: b\r\n"), 400, "more than once");
        row("bad credential", post("{}", "Authorization: Bearer\r\n"), 401, "Bearer TOKEN");
        row("wrong method", post("{}").replace("POST", "PUT"), 405, "Allow: GET, POST\r\n");
        row("no route", post("{}").replace("charges", "chargs"), 404, "POST /api/v1/charges");
        for (const char* fault : {R"({"fault":"drop-replay"})", R"({"falt":"hold"})"}) {
            row(fault, post(fault).replace("api/v1/charges", "_idemlab/faults"), 400, "Did you mean");
        }
        row("backwards", post(R"({"advance":-1})").replace("api/v1/charges", "_idemlab/clock"), 400,
            "from 0");
    }

    void aBadRequestIsRefusedClearlyAndTheServerGoesOn() {
        QFETCH(QByteArray, request);
        QFETCH(QByteArray, says);
        const QByteArray reply = exchange(request);
        QTEST(reply.mid(9, 3).toInt(), "status");
        QVERIFY2(reply.contains(says) && reply.contains("application/problem+json"), reply.constData());
        QCOMPARE(server_->charges(), 0);
    }

    void onlyThisMachineMayBeHostOrOrigin() {
        for (const char* target : {"/api/v1/charges", "/v1/charges", "/_idemlab/ledger", "/nothing"}) {
            for (const HttpHeader& header : HttpHeaders{{"Host", "shop.example"},
                                                        {"Host", "localhost.shop.example"},
                                                        {"Host", "localhost:80@shop.example"},
                                                        {"Origin", "null"},
                                                        {"Origin", "https://127.0.0.1.shop.example"}}) {
                QCOMPARE(server_->call("GET", target, {header}).status, 403);
            }
        }
        QCOMPARE(
            server_
                ->call("GET", "/_idemlab/ledger", {{"Host", "[::1]:80"}, {"Origin", "http://LOCALHOST:3000"}})
                .status,
            200);
    }

    void pipelinedRepliesKeepTheirOrder() {
        const QByteArray slow = post("{}").replace("charges", "orders").replace("Connection: close\r\n", "");
        const QByteArray replies =
            exchange(slow + "GET /nothing HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n");
        QVERIFY2(replies.startsWith("HTTP/1.1 200") && replies.contains("}HTTP/1.1 404"),
                 replies.constData());
    }

    void aChunkedBodyIsInvitedAndRead() {
        const auto socket = connectTo(*server_, QByteArray(head).replace("charges", "emails") +
                                                    "Idempotency-Key: k\r\nExpect: 100-continue\r\n"
                                                    "Transfer-Encoding: chunked\r\n\r\n");
        QVERIFY(socket->waitForReadyRead());
        QCOMPARE(socket->readAll(), "HTTP/1.1 100 Continue\r\n\r\n");
        socket->write("5\r\n{\"amo\r\n7\r\nunt\":7}\r\n0\r\n\r\n");
        QVERIFY(readToEnd(*socket).contains(R"("amount":7)"));
    }

    void aBodyOfExactlyTheLimitIsServed() {
        QByteArray body = "{}";
        QVERIFY(exchange(post(body.leftJustified(1 << 20)).replace("charges", "reservations"))
                    .startsWith("HTTP/1.1 200"));
    }

    void stalledConnectionsTimeOutAndDelayNobody() {
        const auto waiting = connectTo(*server_, head);
        QCOMPARE(server_->call("GET", "/api/v1/charges").status, 200);
        QCOMPARE(waiting->bytesAvailable(), 0);

        const ThreadServer impatient("reference", {}, std::chrono::milliseconds(200));
        const auto silent = connectTo(impatient, "");
        for (const QByteArray& part : {head, post("{}").chopped(1)}) {
            QVERIFY(readToEnd(*connectTo(impatient, part)).startsWith("HTTP/1.1 408"));
        }
        QCOMPARE(readToEnd(*silent), "");
    }

    void damagedRequestsNeverStopTheServer() {
        constexpr unsigned seed = 6;
        std::mt19937 random(seed);
        const ThreadServer server;
        const QByteArray form = post("amount=5&currency=usd&metadata[a]=%41&card[number]=4242424242424242",
                                     "Authorization: Basic YTo=\r\nIdempotency-Key: \"k\";a=1\r\n")
                                    .replace("/api", "");
        for (int i = 0; i < 400; ++i) {
            QByteArray request =
                i % 2 == 0 ? form : post(R"({"amount":5,"currency":"USD","card":[1.5,{"a":null}]})");
            for (int changes = 1 + static_cast<int>(random() % 3); changes > 0; --changes) {
                request[random() % request.size()] =
                    static_cast<char>(random() % 2 == 0 ? random() : request[random() % request.size()]);
            }
            connectTo(server, request);
        }
        QVERIFY2(server.charge("sound").status == 200, qPrintable(QString("seed %1").arg(seed)));
    }
};

IDEMLAB_SUITE(RefusalsTest);

} // namespace idemlab::live

#include "refusals_test.moc"
