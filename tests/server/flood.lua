-- wrk posts the file args[1], and writes each answer's status, and each proof, to the file args[2].
local answers

function init(args)
    wrk.method = "POST"
    wrk.headers["Content-Type"] = "application/json"
    wrk.body = io.open(args[1], "rb"):read("*a")
    answers = io.open(args[2], "w")
    answers:setvbuf("line")
end

function response(status, headers, body)
    answers:write(status, " ", status == 200 and body or "", "\n")
end
