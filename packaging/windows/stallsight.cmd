@echo off
rem The command line, on the Node inside Electron. It lies in resources\bin.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\Stallsight.exe" "%~dp0..\app\out\main\cli.js" %*
exit /b %ERRORLEVEL%
